package dev.chargeonce.history;

/** A step's service, kind and subject, such as {@code payment call charge}. Never its position in a flow. */
public record StepName(String service, StepKind kind, String subject) {

    @Override
    public String toString() {
        return service + " " + Labels.of(kind) + " " + subject;
    }
}
