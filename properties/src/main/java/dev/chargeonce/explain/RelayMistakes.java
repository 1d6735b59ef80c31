package dev.chargeonce.explain;

import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Event.Published;
import dev.chargeonce.history.Event.RowCommitted;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.properties.Symptom.Kind;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Why an outbox row never reached the broker, by what the relay did to it and to a row that did. */
record RelayMistakes(Evidence order) {
    private static final int LEAST_TRIES_OF_A_LIMIT = 3;
    private static final int ROWS_THAT_SHOW_THE_USUAL = 5;

    /** Later rows may only have waited behind the first. */
    Optional<Diagnosis> find() {
        if (!order.shows(Kind.EVENT_LOST)) {
            return Optional.empty();
        }
        return order.history.all(RowCommitted.class).stream()
                .filter(row -> order.isOwn(row.ids()) && !isPublished(row))
                .findFirst()
                .flatMap(row -> insertOf(row).flatMap(insert -> lost(row, insert)));
    }

    /** If the database made the row's ids, its commit does not show them, but one service alone may have an outbox. */
    private Optional<Step> insertOf(RowCommitted row) {
        Set<String> ids = idsOnlyOf(row);
        List<Step> inserts = order.where(step -> order.fillsOutbox(step.name()));
        return inserts.stream()
                .filter(commit -> carries(commit, ids))
                .findFirst()
                .or(() -> inserts.stream()
                        .findFirst()
                        .filter(first -> inserts.stream()
                                .allMatch(other -> other.name()
                                        .service()
                                        .equals(first.name().service()))));
    }

    private boolean isPublished(RowCommitted row) {
        return order.history.all(Published.class).stream()
                .anyMatch(record -> row.eventId().equals(record.eventId()));
    }

    private List<RowCommitted> neighboursOf(RowCommitted row) {
        return order.history.all(RowCommitted.class).stream()
                .filter(other -> !other.equals(row)
                        && other.outbox().equals(row.outbox())
                        && order.history.stackOf(other) == order.history.stackOf(row))
                .toList();
    }

    private Set<String> idsOnlyOf(RowCommitted row) {
        Set<String> ids = new HashSet<>(row.ids());
        order.history.all(RowCommitted.class).stream()
                .filter(other -> !other.equals(row) && order.history.stackOf(other) == order.history.stackOf(row))
                .forEach(other -> ids.removeAll(other.ids()));
        ids.add(row.eventId());
        return ids;
    }

    private static boolean carries(Step step, Set<String> ids) {
        return !Collections.disjoint(step.ids(), ids);
    }

    /** Those of no key too, as a relay may know a row only by a number. */
    private List<Step> relayStepsOf(RowCommitted row, String service) {
        Set<String> ids = idsOnlyOf(row);
        return order.history.all(Step.class).stream()
                .filter(step -> step.name().service().equals(service) && carries(step, ids))
                .filter(step -> step.name().kind() == StepKind.PRODUCE || order.tendsOutbox(step))
                .sorted(Comparator.comparingLong(Step::number))
                .toList();
    }

    private static List<Step> doneCommits(List<Step> steps) {
        return steps.stream()
                .filter(step -> step.name().kind() == StepKind.COMMIT && Evidence.isDone(step))
                .toList();
    }

    private Optional<Diagnosis> lost(RowCommitted row, Step insert) {
        String service = insert.name().service();
        List<Step> relayed = relayStepsOf(row, service);
        List<Step> commits = doneCommits(relayed);
        int usual = neighboursOf(row).stream()
                .filter(this::isPublished)
                .limit(ROWS_THAT_SHOW_THE_USUAL)
                .mapToInt(other -> doneCommits(relayStepsOf(other, service)).size())
                .min()
                .orElse(0);
        if (relayed.isEmpty()) {
            return neverPicked(row, insert);
        }
        if (commits.isEmpty() || usual == 0) {
            return stopped(row, insert);
        }
        Step last = commits.get(commits.size() - 1);
        if (commits.size() >= LEAST_TRIES_OF_A_LIMIT * usual) {
            return Optional.of(Diagnosis.at(
                    last,
                    Mistake.RELAY_GIVES_UP,
                    "tried about " + Words.times(commits.size() / usual) + " to send a row of " + row.outbox()
                            + ", and then never again"));
        }
        if (commits.size() < usual) {
            return stopped(row, insert)
                    .or(() -> Optional.of(Diagnosis.at(
                            last,
                            Mistake.CLAIM_NEVER_FREED,
                            "claimed a row of " + row.outbox()
                                    + (order.wasKilled(last, Long.MAX_VALUE) ? ", was killed," : "")
                                    + " and nothing ever took that row up again")));
        }
        return Optional.of(last)
                .filter(any -> commits.size() == usual)
                .map(
                        mark -> Diagnosis.at(
                                mark,
                                Mistake.MARKED_WITHOUT_ACK,
                                "marked a row of " + row.outbox()
                                        + " as dealt with although the broker had not acknowledged it, and never sent it again"));
    }

    private Optional<Diagnosis> neverPicked(RowCommitted row, Step insert) {
        return neighboursOf(row).stream()
                .filter(other ->
                        other.rowPosition() > row.rowPosition() && other.commitPosition() < row.commitPosition())
                .filter(this::isPublished)
                .findFirst()
                .map(overtaker -> new Diagnosis(
                        Mistake.CURSOR_SKIPS_LATE_COMMIT,
                        insert.name().service(),
                        "never picked up a row of " + row.outbox() + " that committed after a later one had been sent",
                        relayStepsOf(overtaker, insert.name().service())))
                .or(() -> stopped(row, insert));
    }

    /** The relay's last step of all met an error, and its service lived on. */
    private Optional<Diagnosis> stopped(RowCommitted row, Step insert) {
        long endMs = order.story.last(Observed.class).map(Observed::atMs).orElse(Long.MAX_VALUE);
        return order.history.all(Step.class).stream()
                .filter(step -> step.name().service().equals(insert.name().service()) && step.atMs() <= endMs)
                .filter(step -> step.name().kind() == StepKind.PRODUCE || order.tendsOutbox(step))
                .max(Comparator.comparingLong(Step::number))
                .filter(last -> last.name().kind() == StepKind.COMMIT
                        && !Evidence.isDone(last)
                        && !order.wasKilled(last, endMs))
                .map(last -> Diagnosis.at(
                        last,
                        Mistake.RELAY_STOPPED,
                        "met a database error while it relayed " + row.outbox() + ", and sent nothing after that"));
    }
}
