package dev.chargeonce.history;

/** A step's service, kind and subject, such as {@code payment call charge}. Never its position in a flow. */
public record StepName(String service, StepKind kind, String subject) {

    /** How the subject of a webhook begins. The event's type follows, as in {@code webhook charge.refunded}. */
    public static final String WEBHOOK = "webhook";

    public static String webhookSubject(String eventType) {
        return WEBHOOK + " " + eventType;
    }

    /** Not named as a getter, as it is no part of the stored form. */
    public boolean deliversWebhook() {
        return kind == StepKind.SERVE && (subject.equals(WEBHOOK) || subject.startsWith(webhookSubject("")));
    }

    /** A call to the gateway, or a webhook from it. */
    public boolean involvesGateway() {
        return kind == StepKind.CALL || deliversWebhook();
    }

    @Override
    public String toString() {
        return service + " " + Labels.of(kind) + " " + subject;
    }
}
