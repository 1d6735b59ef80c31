package dev.chargeonce.explain;

import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.Event.Told;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.Writes;
import dev.chargeonce.properties.Symptom.Kind;
import java.util.Optional;

/** Why a service did, or undid, something that it had done already. */
record RepeatedWork(Evidence order) {
    Optional<Diagnosis> find() {
        if (order.shows(Kind.OUTCOME_CHANGED)) {
            return lateEvent();
        }
        if (!order.shows(
                Kind.EFFECT_REPEATED, Kind.EFFECT_UNDONE_TOO_OFTEN, Kind.EXTRA_PAYMENT_ROWS, Kind.EXTRA_REFUND_ROWS)) {
            return Optional.empty();
        }
        return duplicate().or(this::twoWorkers).or(this::undoneTwice);
    }

    private Optional<Diagnosis> lateEvent() {
        long finalMs = order.story.events().stream()
                .filter(event -> (event instanceof Told told && told.standing().isComplete())
                        || (event instanceof Observed seen && seen.standing().isComplete()))
                .mapToLong(Event::atMs)
                .min()
                .orElse(Long.MAX_VALUE);
        return order.of(StepKind.COMMIT).stream()
                .filter(commit ->
                        commit.atMs() >= finalMs && Evidence.isDone(commit) && updatesMoreThanAnOutbox(commit))
                .findFirst()
                .flatMap(commit -> order.triggerOf(commit)
                        .filter(trigger -> trigger.endMs() >= finalMs)
                        .map(trigger -> Diagnosis.at(
                                commit,
                                Mistake.LATE_EVENT_APPLIED,
                                "was given " + Words.of(trigger.name())
                                        + " after the order had ended, and applied it")));
    }

    private boolean updatesMoreThanAnOutbox(Step commit) {
        return !order.tendsOutbox(commit)
                && Writes.parse(commit.name().subject()).all().stream()
                        .anyMatch(write -> !write.verb().equals("insert"));
    }

    /** An insert was made more often than in a good order, in a service that had been given one message twice. */
    private Optional<Diagnosis> duplicate() {
        return order.extraCommits().stream()
                .filter(commit ->
                        Writes.parse(commit.name().subject()).tendedTable().isEmpty())
                .flatMap(commit -> order.before(commit).stream()
                        .filter(again -> Evidence.isTrigger(again) && order.cameTwice(again))
                        .reduce((earlier, later) -> later)
                        .filter(again -> commit.atMs() - again.endMs() < Evidence.MOMENT_MS)
                        .stream()
                        .map(again -> Diagnosis.at(
                                commit,
                                Mistake.DUPLICATE_APPLIED,
                                "was given " + Words.of(again.name()) + " a second time, and did its work again")))
                .findFirst();
    }

    private Optional<Diagnosis> twoWorkers() {
        return order.extraCommits().stream()
                .filter(commit -> order.triggerOf(commit).isEmpty())
                .filter(commit -> order.before(commit).stream()
                        .anyMatch(other -> other.name().equals(commit.name())
                                && Evidence.isDone(other)
                                && !other.instance().equals(commit.instance())
                                && other.endMs() >= commit.atMs()))
                .findFirst()
                .map(commit -> Diagnosis.at(
                        commit,
                        Mistake.TWO_WORKERS,
                        "ran the same job in two instances at once, and both made " + Words.of(commit.name())));
    }

    private Optional<Diagnosis> undoneTwice() {
        return Evidence.last(order.extraCommits())
                .filter(commit -> order.shows(Kind.EFFECT_UNDONE_TOO_OFTEN))
                .map(commit -> Diagnosis.at(
                        commit,
                        Mistake.UNDONE_WITHOUT_CHECK,
                        "undid an effect that had been undone already",
                        order.extraCommits().toArray(Step[]::new)));
    }
}
