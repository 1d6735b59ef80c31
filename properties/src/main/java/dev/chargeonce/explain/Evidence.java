package dev.chargeonce.explain;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.FaultFired;
import dev.chargeonce.history.Event.Killed;
import dev.chargeonce.history.Event.Published;
import dev.chargeonce.history.Event.RowCommitted;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.History;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.history.Story;
import dev.chargeonce.history.Writes;
import dev.chargeonce.properties.Symptom.Kind;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.verdict.HealthyFlow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What the history shows of one order that went wrong. */
final class Evidence {
    /** Steps this close in time may be parts of one piece of work. */
    static final long MOMENT_MS = 1_000;

    /** Faults that let a step through, and keep its answer from the caller. What then went wrong is for the steps to show. */
    private static final Set<String> HIDE_THE_ANSWER =
            Set.of("lose-reply", "fail-after", "delay-reply", "delay-request", "cut-body");

    final History history;
    final Story story;
    final HealthyFlow healthy;
    final List<Violation> violations;
    final List<Step> steps;
    private final Set<String> outboxTables;

    Evidence(History history, Story story, HealthyFlow healthy, List<Violation> violations, Set<String> outboxTables) {
        this.history = history;
        this.story = story;
        this.healthy = healthy;
        this.violations = violations;
        this.steps = story.steps();
        this.outboxTables = outboxTables;
    }

    boolean shows(Kind... kinds) {
        return violations.stream()
                .anyMatch(
                        violation -> List.of(kinds).contains(violation.symptom().kind()));
    }

    List<Step> of(StepKind kind) {
        return where(step -> step.name().kind() == kind);
    }

    List<Step> where(Predicate<Step> test) {
        return steps.stream().filter(test).toList();
    }

    /** The steps of the same service that began after this one. */
    List<Step> after(Step step) {
        return where(other -> other.number() > step.number() && inOneService(step, other));
    }

    List<Step> before(Step step) {
        return where(other -> other.number() < step.number() && inOneService(step, other));
    }

    private static boolean inOneService(Step one, Step other) {
        return one.name().service().equals(other.name().service());
    }

    /** The commits that its instance began while it handled this request. */
    List<Step> commitsDuring(Step request) {
        return where(step -> step.name().kind() == StepKind.COMMIT
                && step.instance().equals(request.instance())
                && step.number() > request.number()
                && step.atMs() <= request.endMs()
                && !tendsOutbox(step));
    }

    /** The commits that were done more often than in a good order, but for a relay's. */
    List<Step> extraCommits() {
        List<StepName> usual = new ArrayList<>(healthy.steps());
        List<Step> extra = new ArrayList<>();
        for (Step step : of(StepKind.COMMIT)) {
            if (isDone(step) && !tendsOutbox(step) && !usual.remove(step.name())) {
                extra.add(step);
            }
        }
        return extra;
    }

    /** The record or webhook that led to a step: the one whose id it carries, or else the last that came before it. */
    Optional<Step> triggerOf(Step step) {
        List<Step> triggers = before(step).stream().filter(Evidence::isTrigger).toList();
        return namedBy(step, triggers).or(() -> last(triggers));
    }

    /** An inbox row has its message's id. Later messages may have it too, as their cause, and all have the order's. */
    private static Optional<Step> namedBy(Step step, List<Step> triggers) {
        return step.ids().stream()
                .filter(id ->
                        !triggers.stream().allMatch(trigger -> trigger.ids().contains(id)))
                .flatMap(id -> triggers.stream()
                        .filter(trigger -> trigger.ids().contains(id))
                        .limit(1))
                .max(Comparator.comparingLong(Step::number))
                .filter(first ->
                        step.name().kind() == StepKind.COMMIT && first.name().kind() == StepKind.DELIVER)
                .flatMap(first -> last(triggers.stream()
                        .filter(each -> bringSameMessage(first, each))
                        .toList()));
    }

    /** Two records may lead to commits of one name. */
    private boolean isRetry(Step later, Step step) {
        List<Step> triggers = before(later).stream().filter(Evidence::isTrigger).toList();
        return later.name().equals(step.name())
                && namedBy(later, triggers)
                        .flatMap(one -> namedBy(step, triggers).map(other -> bringSameMessage(one, other)))
                        .orElse(true);
    }

    static boolean isTrigger(Step step) {
        return step.name().kind() == StepKind.DELIVER || step.name().deliversWebhook();
    }

    /** A record is known by its ids, and a webhook by its type. */
    static boolean bringSameMessage(Step one, Step other) {
        return one.name().equals(other.name())
                && (one.name().deliversWebhook() || one.ids().equals(other.ids()));
    }

    static boolean isDone(Step step) {
        return step.result() == StepResult.DONE;
    }

    static Optional<Step> last(List<Step> some) {
        return some.isEmpty() ? Optional.empty() : Optional.of(some.get(some.size() - 1));
    }

    /** It did not get through, and its service never tried it again. */
    boolean wasAbandoned(Step step) {
        return !HealthyFlow.isCompleted(step)
                && step.result() != StepResult.UNKNOWN
                && after(step).stream().noneMatch(later -> isRetry(later, step))
                && (step.name().kind() != StepKind.STATEMENT || !wasDoneAfterAll(step));
    }

    /** A statement that succeeds is not in the history, but the commit of its table is. */
    private boolean wasDoneAfterAll(Step statement) {
        Set<String> tables = Writes.parse(statement.name().subject()).tables();
        return after(statement).stream()
                .anyMatch(later -> later.name().kind() == StepKind.COMMIT
                        && isDone(later)
                        && Writes.parse(later.name().subject()).tables().containsAll(tables));
    }

    boolean wasKilled(Step step, long untilMs) {
        return history.all(Killed.class).stream()
                .anyMatch(kill ->
                        kill.node().equals(step.instance()) && kill.atMs() >= step.atMs() && kill.atMs() <= untilMs);
    }

    boolean answerWasHidden(Step step) {
        return step.result() == StepResult.UNKNOWN || wasStruckBy(step, HIDE_THE_ANSWER);
    }

    /** A request that the wire sends twice at once is one step. */
    boolean cameTwice(Step trigger) {
        return wasStruckBy(trigger, Set.of("duplicate"))
                || before(trigger).stream().anyMatch(first -> bringSameMessage(first, trigger));
    }

    private boolean wasStruckBy(Step step, Set<String> anyOf) {
        List<String> actions = history.caseNamed(story.opened().caseName()).actions();
        return story.all(FaultFired.class).stream()
                .anyMatch(fired ->
                        Objects.equals(fired.step(), step.number()) && anyOf.contains(actions.get(fired.fault())));
    }

    /** The call during which the gateway made this entry, if the system made one. */
    Optional<Step> callBehind(Event.Money entry) {
        return last(where(step ->
                step.name().kind() == StepKind.CALL && step.atMs() <= entry.atMs() && entry.atMs() <= step.endMs()));
    }

    List<Step> calls(String... subjects) {
        return where(step -> step.name().kind() == StepKind.CALL
                && List.of(subjects).contains(step.name().subject()));
    }

    /** The names of the outboxes' tables, as a commit's subject has them. */
    static Set<String> outboxTablesIn(History history) {
        return history.all(RowCommitted.class).stream()
                .map(RowCommitted::outbox)
                .distinct()
                .map(outbox -> outbox.substring(outbox.lastIndexOf('.') + 1))
                .collect(toSet());
    }

    boolean tendsOutbox(Step step) {
        return step.name().kind() == StepKind.COMMIT
                && Writes.parse(step.name().subject()).onlyMaintain(outboxTables);
    }

    boolean fillsOutbox(StepName step) {
        return step.kind() == StepKind.COMMIT && Writes.parse(step.subject()).insertInto(outboxTables);
    }

    List<Published> records() {
        return history.all(Published.class).stream()
                .filter(record -> isOwn(record.ids()))
                .toList();
    }

    boolean isOwn(Set<String> ids) {
        return history.storyOf(ids).filter(story::equals).isPresent();
    }
}
