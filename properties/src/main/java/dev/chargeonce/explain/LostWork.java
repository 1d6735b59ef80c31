package dev.chargeonce.explain;

import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.Writes;
import dev.chargeonce.properties.Symptom.Kind;
import dev.chargeonce.verdict.HealthyFlow;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Why a piece of work that did not get through was never done. */
record LostWork(Evidence order) {
    /** Fewer failures in a row may be a fault and a restart, not a limit on retries. */
    private static final int LEAST_TRIES_OF_A_LIMIT = 3;

    private static final Set<StepKind> WORK =
            Set.of(StepKind.COMMIT, StepKind.STATEMENT, StepKind.CALL, StepKind.PRODUCE);

    Optional<Diagnosis> find() {
        return storeChangedFirst()
                .or(() -> order.steps.stream()
                        .filter(step -> WORK.contains(step.name().kind())
                                && order.wasAbandoned(step)
                                && !order.tendsOutbox(step))
                        .findFirst()
                        .flatMap(this::whyNotDoneLater)
                        .or(this::nextStepForgotten));
    }

    /** The change is left over if the order never came to be, or if a retry made it again. */
    Optional<Diagnosis> storeChangedFirst() {
        if (!order.shows(Kind.EFFECT_WITHOUT_ORDER, Kind.EFFECT_REPEATED, Kind.QUERY_RETURNED_ROWS)) {
            return Optional.empty();
        }
        List<StepName> extra = HealthyFlow.less(HealthyFlow.completedBy(order.story), order.healthy.steps());
        return order.of(StepKind.COMMIT).stream()
                .filter(commit -> !Evidence.isDone(commit))
                .flatMap(commit -> Evidence.last(order.before(commit))
                        .filter(command -> command.name().kind() == StepKind.COMMAND && Evidence.isDone(command))
                        .filter(command -> order.story.standing() == Standing.NONE || extra.contains(command.name()))
                        .stream()
                        .map(command -> Diagnosis.at(
                                command,
                                Mistake.STORE_CHANGED_BEFORE_COMMIT,
                                "changed the key-value store before " + Words.of(commit.name())
                                        + ", and the change stayed when that commit did not happen",
                                commit)))
                .findFirst();
    }

    private Optional<Diagnosis> whyNotDoneLater(Step work) {
        return inboxApart(work)
                .or(() -> order.triggerOf(work)
                        .flatMap(trigger -> offsetFirst(work, trigger).or(() -> acknowledgedAnyway(work, trigger))))
                .or(() -> answeredAnyway(work));
    }

    private List<Step> acknowledgementsOf(Step trigger) {
        return trigger.name().deliversWebhook()
                ? Stream.of(trigger).filter(Evidence::isDone).toList()
                : order.after(trigger).stream()
                        .filter(step -> step.name().kind() == StepKind.OFFSET_COMMIT
                                && Evidence.isDone(step)
                                && step.ids().equals(trigger.ids()))
                        .toList();
    }

    private List<Step> commitsBetween(Step trigger, Step work) {
        return order.after(trigger).stream()
                .filter(step -> step.number() < work.number() && step.name().kind() == StepKind.COMMIT)
                .filter(step -> Evidence.isDone(step) && !order.tendsOutbox(step))
                .filter(step -> order.triggerOf(step).equals(Optional.of(trigger)))
                .toList();
    }

    /** Where a commit came between the two, the handler had done its part, and the work is a poller's or a relay's. */
    private Optional<Diagnosis> offsetFirst(Step work, Step trigger) {
        return acknowledgementsOf(trigger).stream()
                .filter(offset -> offset.name().kind() == StepKind.OFFSET_COMMIT
                        && commitsBetween(trigger, work).isEmpty()
                        && (offset.number() < work.number() || offset.endMs() < work.endMs()))
                .findFirst()
                .map(offset -> Diagnosis.at(
                        offset,
                        Mistake.OFFSET_COMMITTED_FIRST,
                        "committed its offset in " + trigger.name().subject() + " before " + Words.of(work.name())
                                + ", which then did not happen, so the record never came again",
                        work));
    }

    private Optional<Diagnosis> inboxApart(Step work) {
        return Evidence.last(order.before(work).stream()
                        .filter(step -> step.name().kind() == StepKind.COMMIT && !order.tendsOutbox(step))
                        .toList())
                .filter(mark -> Evidence.isDone(mark) && isOneInsert(mark))
                .filter(mark -> order.triggerOf(mark).stream()
                        .anyMatch(trigger ->
                                order.after(work).stream().anyMatch(step -> Evidence.bringSameMessage(step, trigger))))
                .map(mark -> Diagnosis.at(
                        mark,
                        Mistake.INBOX_COMMITTED_APART,
                        "made " + Words.of(mark.name()) + " apart from " + Words.of(work.name())
                                + ", which did not happen, and took the message for a duplicate when it came again",
                        work));
    }

    private static boolean isOneInsert(Step commit) {
        Writes writes = Writes.parse(commit.name().subject());
        return writes.all().size() == 1 && writes.insertInto(writes.tables());
    }

    private Optional<Diagnosis> acknowledgedAnyway(Step work, Step trigger) {
        if (acknowledgementsOf(trigger).isEmpty()
                || !commitsBetween(trigger, work).isEmpty()
                || order.wasKilled(work, acknowledgementsOf(trigger).get(0).endMs())) {
            return Optional.empty();
        }
        int tries = order.where(step -> step.name().equals(work.name()) && !Evidence.isDone(step))
                .size();
        return Optional.of(
                tries >= LEAST_TRIES_OF_A_LIMIT
                        ? Diagnosis.at(
                                work,
                                Mistake.HANDLER_GIVES_UP,
                                "tried " + Words.of(work.name()) + " " + Words.times(tries) + ", and then skipped "
                                        + Words.of(trigger.name()))
                        : Diagnosis.at(
                                work,
                                Mistake.ERROR_SWALLOWED,
                                "met an error in " + Words.of(work.name()) + ", and acknowledged "
                                        + Words.of(trigger.name()) + " all the same"));
    }

    private Optional<Diagnosis> answeredAnyway(Step work) {
        return order.before(work).stream()
                .filter(request -> request.name().kind() == StepKind.SERVE
                        && Evidence.isDone(request)
                        && request.endMs() >= work.endMs()
                        && (work.name().kind() == StepKind.STATEMENT
                                || work.name().kind() == StepKind.COMMIT))
                .findFirst()
                .map(request -> Diagnosis.at(
                        work,
                        Mistake.ERROR_SWALLOWED,
                        "met an error in " + Words.of(work.name()) + ", and answered " + Words.of(request.name())
                                + " with success all the same",
                        order.commitsDuring(request).toArray(Step[]::new)));
    }

    /** In a good order the service goes on by itself after a commit. Here it was stopped, and never went on. */
    private Optional<Diagnosis> nextStepForgotten() {
        List<StepName> missing = HealthyFlow.less(order.healthy.steps(), HealthyFlow.completedBy(order.story));
        return missing.stream()
                .findFirst()
                .filter(next -> WORK.contains(next.kind()) || next.kind() == StepKind.COMMAND)
                .flatMap(next -> commitBefore(next).flatMap(commit -> forgotten(commit, next)));
    }

    private Optional<Step> commitBefore(StepName next) {
        List<StepName> usual = order.healthy.steps();
        return usual.subList(0, usual.lastIndexOf(next)).stream()
                .filter(name -> name.service().equals(next.service()) && name.kind() != StepKind.OFFSET_COMMIT)
                .reduce((earlier, later) -> later)
                .filter(name -> name.kind() == StepKind.COMMIT)
                .flatMap(name -> Evidence.last(order.where(step -> step.name().equals(name) && Evidence.isDone(step))));
    }

    private Optional<Diagnosis> forgotten(Step commit, StepName next) {
        List<Step> tries = order.after(commit).stream()
                .filter(step -> step.name().equals(next))
                .toList();
        long lastMs = Evidence.last(tries).orElse(commit).endMs();
        boolean killed = order.wasKilled(commit, lastMs + Evidence.MOMENT_MS);
        boolean isRelayed = order.fillsOutbox(commit.name()) || order.tendsOutbox(commit);
        // In a consumer, the next commit may be that of another record, which was lost in some other way.
        boolean mayNeedARecord =
                next.kind() == StepKind.COMMIT && order.triggerOf(commit).isPresent();
        if (tries.size() > 1 || (tries.isEmpty() && !killed) || isRelayed || mayNeedARecord) {
            return Optional.empty();
        }
        return Optional.of(new Diagnosis(
                next.kind() == StepKind.PRODUCE ? Mistake.DUAL_WRITE : Mistake.UNFINISHED_WORK_FORGOTTEN,
                next.service(),
                "made " + Words.of(commit.name()) + (killed ? ", was killed before " : ", failed in ") + Words.of(next)
                        + ", and nothing took that up again",
                Stream.concat(tries.stream(), Stream.of(commit)).toList()));
    }
}
