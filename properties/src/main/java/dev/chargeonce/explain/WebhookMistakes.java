package dev.chargeonce.explain;

import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.Writes;
import dev.chargeonce.properties.Symptom.Kind;
import java.util.List;
import java.util.Optional;

/** Mistakes that only a webhook's handler can make. */
record WebhookMistakes(Evidence order) {
    Optional<Diagnosis> find() {
        return ackedEarly().or(this::stale).or(this::ignored);
    }

    private List<Step> accepted() {
        return order.where(step -> step.name().deliversWebhook() && Evidence.isDone(step));
    }

    private static boolean isAtDatabase(Step step) {
        return step.name().kind() == StepKind.COMMIT || step.name().kind() == StepKind.STATEMENT;
    }

    private Optional<Diagnosis> ackedEarly() {
        return order.where(WebhookMistakes::isAtDatabase).stream()
                .filter(commit -> order.wasAbandoned(commit) && !order.tendsOutbox(commit))
                .flatMap(commit -> order.triggerOf(commit).stream()
                        .filter(webhook -> accepted().contains(webhook)
                                && commit.atMs() <= webhook.endMs() + Evidence.MOMENT_MS
                                && webhook.endMs() <= commit.endMs())
                        .map(webhook -> Diagnosis.at(
                                commit,
                                Mistake.WEBHOOK_ACKED_EARLY,
                                "answered a webhook with 2xx before " + Words.of(commit.name())
                                        + ", which then did not happen, so the gateway never sent it again")))
                .findFirst();
    }

    /** The last webhook to change a row is one that, in a good order, comes before another that this order has had. */
    private Optional<Diagnosis> stale() {
        if (!order.shows(Kind.NO_PAYMENT_ROW, Kind.MONEY_KEPT, Kind.ROWS_DIFFER_FROM_LEDGER, Kind.OUTCOME_CHANGED)) {
            return Optional.empty();
        }
        List<StepName> usual = order.healthy.steps();
        return Evidence.last(accepted().stream()
                        .filter(webhook -> updateDuring(webhook).isPresent())
                        .toList())
                .filter(late -> usual.contains(late.name()))
                .flatMap(late -> accepted().stream()
                        .filter(newer -> newer.number() < late.number()
                                && newer.endMs() < late.endMs()
                                && usual.indexOf(newer.name()) > usual.lastIndexOf(late.name())
                                && updateDuring(newer).isPresent())
                        .findFirst()
                        .flatMap(newer -> updateDuring(late)
                                .map(commit -> Diagnosis.at(
                                        commit,
                                        Mistake.STALE_WEBHOOK_APPLIED,
                                        "applied " + Words.of(late.name()) + ", which came late, over the newer "
                                                + newer.name().subject()))));
    }

    private Optional<Step> updateDuring(Step webhook) {
        return order.commitsDuring(webhook).stream()
                .filter(commit -> Evidence.isDone(commit)
                        && Writes.parse(commit.name().subject()).all().stream()
                                .anyMatch(write -> !write.verb().equals("insert")))
                .findFirst();
    }

    private Optional<Diagnosis> ignored() {
        List<Event.Money> charges = order.story.moved(Event.Money.Kind.CHARGE, Event.Money.Kind.CAPTURE);
        if (charges.isEmpty()
                || order.callBehind(charges.get(0)).isPresent()
                || !order.story.paymentRows().isEmpty()
                || order.story.standing() == Standing.PAID) {
            return Optional.empty();
        }
        List<Step> told = accepted().stream()
                .filter(webhook -> webhook.atMs() >= charges.get(0).atMs())
                .toList();
        return told.stream()
                .findFirst()
                .filter(any -> told.stream()
                        .allMatch(webhook -> order.after(webhook).stream()
                                .noneMatch(step ->
                                        isAtDatabase(step) && step.atMs() <= webhook.endMs() + Evidence.MOMENT_MS)))
                .map(webhook -> new Diagnosis(
                        Mistake.WEBHOOK_IGNORED,
                        webhook.name().service(),
                        "was told of the payment by a webhook, answered 2xx, and recorded nothing",
                        List.of()));
    }
}
