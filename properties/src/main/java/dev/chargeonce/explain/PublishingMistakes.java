package dev.chargeonce.explain;

import dev.chargeonce.history.Event.Published;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.properties.Symptom.Kind;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Records that should not be in the broker as they are: without a row, under a new id, or out of order. */
record PublishingMistakes(Evidence order) {
    Optional<Diagnosis> find() {
        return newEventId().or(this::withoutRow).or(this::outOfOrder);
    }

    private List<Step> sendsOf(Published record) {
        return order.where(step -> step.name().kind() == StepKind.PRODUCE
                && step.name().subject().equals(record.topic())
                && step.ids().containsAll(record.ids()));
    }

    private Optional<Diagnosis> newEventId() {
        List<Published> records = order.records();
        return records.stream()
                .filter(record -> record.content() != null
                        && records.stream()
                                .takeWhile(earlier -> !earlier.equals(record))
                                .anyMatch(earlier -> record.content().equals(earlier.content())
                                        && !earlier.ids().equals(record.ids())))
                .filter(any -> order.shows(Kind.EFFECT_REPEATED, Kind.EFFECT_UNDONE_TOO_OFTEN, Kind.EVENT_WITHOUT_ROW))
                .flatMap(record -> sendsOf(record).stream())
                .findFirst()
                .map(send -> Diagnosis.at(
                        send,
                        Mistake.NEW_EVENT_ID_FOR_EACH_SEND,
                        "sent an event to " + send.name().subject()
                                + " again under a new id, so its consumer took it for another event"));
    }

    private Optional<Diagnosis> withoutRow() {
        return order.violations.stream()
                .filter(violation -> violation.symptom().kind() == Kind.EVENT_WITHOUT_ROW)
                .flatMap(violation -> order.records().stream()
                        .filter(record -> record.atMs() == violation.atMs()
                                && violation.claim().contains(Objects.requireNonNullElse(record.eventId(), ""))))
                .flatMap(record -> sendsOf(record).stream())
                .findFirst()
                .flatMap(this::sentWithoutRow);
    }

    private Optional<Diagnosis> sentWithoutRow(Step send) {
        List<Step> commits = order.where(step -> step.name().kind() == StepKind.COMMIT
                && step.name().service().equals(send.name().service()));
        // A send that is not awaited may reach the wire just after the commit has.
        Optional<Step> rolledBack = commits.stream()
                .filter(commit -> !Evidence.isDone(commit) && order.fillsOutbox(commit.name()))
                .filter(commit -> Math.abs(commit.atMs() - send.atMs()) < Evidence.MOMENT_MS)
                .findFirst();
        if (rolledBack.isPresent()) {
            return Optional.of(Diagnosis.at(
                    send,
                    Mistake.PUBLISHED_BEFORE_COMMIT,
                    "sent an event to " + send.name().subject()
                            + " from within a transaction that was then rolled back",
                    rolledBack.get()));
        }
        return Optional.of(send)
                .filter(any -> !commits.isEmpty()
                        && commits.stream()
                                .allMatch(commit -> Evidence.isDone(commit) && !order.fillsOutbox(commit.name())))
                .map(
                        any -> Diagnosis.at(
                                send,
                                Mistake.DUAL_WRITE,
                                "sends to " + send.name().subject()
                                        + " beside its commit, with no outbox row, so a failure between the two loses the event"));
    }

    /** Across partitions the broker keeps no order, which is another mistake. */
    private Optional<Diagnosis> outOfOrder() {
        return order.violations.stream()
                .filter(violation -> violation.symptom().kind() == Kind.EVENT_OUT_OF_ORDER)
                .flatMap(violation -> order.records().stream()
                        .filter(record -> violation.claim().contains("earlier event " + record.eventId() + " ")))
                .filter(overtaken -> order.records().stream()
                        .filter(record -> record.topic().equals(overtaken.topic()))
                        .allMatch(record -> record.partition() == overtaken.partition()))
                .flatMap(overtaken -> sendsOf(overtaken).stream())
                .findFirst()
                .map(send -> Diagnosis.at(
                        send,
                        Mistake.RELAY_OVERTAKES,
                        "sent a later event of the order to " + send.name().subject()
                                + " while an earlier one was still waiting to be sent"));
    }
}
