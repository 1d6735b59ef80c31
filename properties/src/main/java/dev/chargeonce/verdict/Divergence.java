package dev.chargeonce.verdict;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.FaultFired;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.Event.Told;
import dev.chargeonce.history.History;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.history.Story;
import dev.chargeonce.history.Writes;
import dev.chargeonce.properties.Symptom;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.verdict.Cause.Scope;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the step at which one order went wrong, from its steps, its money and those of healthy orders. */
final class Divergence {
    /** Fewer failures in a row may be a fault and a restart, not a limit on retries. */
    private static final int LEAST_TRIES_OF_A_LIMIT = 3;

    /** Not commands: a lock or a cache entry that was never written would split one finding by where each order stopped. */
    private static final Set<StepKind> WORK =
            Set.of(StepKind.CALL, StepKind.COMMIT, StepKind.PRODUCE, StepKind.TRANSACTION_COMMIT);

    private static final Set<String> LOSE_THE_ANSWER =
            Set.of("lose-reply", "fail-after", "delay-reply", "delay-request");

    private final History history;
    private final Story story;
    private final HealthyFlow healthy;
    private final List<Violation> violations;
    private final List<Step> steps;
    private final List<StepName> completed;

    Divergence(History history, Story story, HealthyFlow healthy, List<Violation> violations) {
        this.history = history;
        this.story = story;
        this.healthy = healthy;
        this.violations = violations;
        this.steps = story.steps();
        this.completed = HealthyFlow.completedBy(story);
    }

    /** The surest evidence comes first: what follows a lost event or a second order is only its consequence. */
    Cause cause() {
        return wrongAnswer()
                .or(this::wrongEvent)
                .or(this::oversold)
                .or(this::racedRequest)
                .or(this::repeatedMoney)
                .or(this::repeatedEffect)
                .or(this::wrongAmount)
                .or(this::lostAnswer)
                .or(this::abandonedStep)
                .or(this::changedOutcome)
                .or(this::missingStep)
                .orElseGet(this::struckStep);
    }

    private Optional<Cause> wrongAnswer() {
        return orderRequest()
                .filter(any -> breaks("same-answer"))
                .map(step -> Cause.at(step, "did not give one order for each key", Scope.SERVICE));
    }

    /** Each of the orders took only the right steps. */
    private Optional<Cause> oversold() {
        return violations.stream()
                .map(Violation::symptom)
                .filter(symptom -> symptom.kind() == Symptom.Kind.OVERSOLD)
                .findFirst()
                .map(Cause::nowhere);
    }

    /** A flow may send other requests first, so this is the last that began before the order was first answered. */
    private Optional<StepName> orderRequest() {
        return story.answers(Answered.Purpose.ORDER).stream()
                .findFirst()
                .flatMap(this::requestOf)
                .or(() -> first(StepKind.SERVE));
    }

    /** Whichever step was held, the fault lies where a request was accepted that could not be honoured. */
    private Optional<Cause> racedRequest() {
        return story.answers(Answered.Purpose.FOLLOW_UP).stream()
                .filter(answer -> answer.accepted() && answer.refundDue() != null)
                .reduce((earlier, later) -> later)
                .filter(any ->
                        violations.stream().anyMatch(each -> each.symptom().kind() == Symptom.Kind.PROMISED_TOO_MUCH))
                .flatMap(this::requestOf)
                .map(step -> Cause.at(step, "accepted more refunds than the charge covers", Scope.STEP));
    }

    /** The last request that began before the answer, other than the gateway's. */
    private Optional<StepName> requestOf(Answered answer) {
        return steps.stream()
                .filter(step -> step.name().kind() == StepKind.SERVE && step.atMs() < answer.atMs())
                .filter(step -> !step.name().subject().startsWith("webhook"))
                .max(Comparator.comparingLong(Step::number))
                .map(Step::name);
    }

    private Optional<Cause> wrongEvent() {
        return violations.stream()
                .filter(violation -> violation.place() != null)
                .findFirst()
                .map(violation -> ofEvent(violation, steps));
    }

    static Cause ofEvent(Violation violation, List<Step> steps) {
        String place = requireNonNull(violation.place());
        Symptom.Kind kind = violation.symptom().kind();
        if (kind != Symptom.Kind.EVENT_WITHOUT_ROW) {
            return new Cause(
                    "",
                    place,
                    kind == Symptom.Kind.EVENT_OUT_OF_ORDER
                            ? "was relayed out of order"
                            : "has a row that was not relayed",
                    Scope.STEP,
                    0);
        }
        String what = "sent a record that has no row";
        return steps.stream()
                .map(Step::name)
                .filter(name ->
                        name.kind() == StepKind.PRODUCE && name.subject().equals(place))
                .findFirst()
                .map(step -> Cause.at(step, what, Scope.SERVICE))
                .orElse(new Cause("", "produce " + place, what, Scope.STEP, 0));
    }

    private Optional<Cause> repeatedMoney() {
        boolean charges = story.charges().size() > 1;
        if (!charges
                && story.refunds().size() <= Math.max(1, story.refundsAsked().size())) {
            return Optional.empty();
        }
        Optional<StepName> step = history.checkableFacts().gateway()
                ? lastCall(charges ? Set.of("charge", "capture") : Set.of("refund"))
                : repeatedCommit();
        return step.map(
                name -> Cause.at(name, charges ? "took the money again" : "gave the money back again", Scope.STEP));
    }

    private Optional<Cause> repeatedEffect() {
        return history.checkableFacts().effects().stream()
                .map(CheckableFacts.Effect::name)
                .filter(effect -> story.countOf(effect).done() > 1
                        || story.countOf(effect).undone() > 1)
                .findFirst()
                .flatMap(effect -> lastCall(Set.of(effect, "undo-" + effect))
                        .or(this::repeatedCommit)
                        .map(step -> Cause.at(step, "repeated the '" + effect + "' effect", Scope.SERVICE)));
    }

    /** A relay or a poller repeats its claims as a matter of course, so a commit that does more than claim comes first. */
    private Optional<StepName> repeatedCommit() {
        return extraCommits()
                .min(Comparator.comparing((StepName step) ->
                                Writes.parse(step.subject()).tendedTable().isPresent())
                        .thenComparing(step -> !healthy.steps().contains(step)));
    }

    private Stream<StepName> extraCommits() {
        return HealthyFlow.less(completed, healthy.steps()).stream().filter(step -> step.kind() == StepKind.COMMIT);
    }

    private Optional<Cause> wrongAmount() {
        return lastCall(story.refunds().isEmpty() ? Set.of("charge", "capture") : Set.of("refund"))
                .filter(any -> breaks("amounts-match"))
                .map(step -> Cause.at(step, "moved the wrong money", Scope.STEP));
    }

    private Optional<Cause> lostAnswer() {
        List<String> actions = history.caseNamed(story.opened().caseName()).actions();
        return story.all(FaultFired.class).stream()
                .filter(fired -> LOSE_THE_ANSWER.contains(actions.get(fired.fault())))
                .flatMap(fired -> story.stepStruckBy(fired).stream())
                .filter(step -> HealthyFlow.isCompleted(step)
                        && Set.of(StepKind.CALL, StepKind.COMMIT, StepKind.COMMAND)
                                .contains(step.name().kind()))
                .findFirst()
                .map(step -> Cause.at(step.name(), "was done, but its answer was lost or late", Scope.STEP));
    }

    /** The last step that was tried and never got through. */
    private Optional<Cause> abandonedStep() {
        Set<StepName> triedLater = new HashSet<>();
        for (int index = steps.size() - 1; index >= 0; index--) {
            Step step = steps.get(index);
            if (triedLater.add(step.name()) && WORK.contains(step.name().kind()) && !HealthyFlow.isCompleted(step)) {
                Optional<Step> delivery = steps.subList(0, index).stream()
                        .filter(earlier -> earlier.name().kind() == StepKind.DELIVER
                                && earlier.name().service().equals(step.name().service()))
                        .reduce((earlier, later) -> later);
                return Optional.of(notDone(step.name(), delivery));
            }
        }
        return Optional.empty();
    }

    private Optional<Cause> changedOutcome() {
        boolean changed = !story.mayBeUndoneOnRequest()
                && Stream.concat(
                                story.all(Told.class).stream().map(Told::standing),
                                story.all(Observed.class).stream().map(Observed::standing))
                        .anyMatch(earlier -> earlier.isComplete() && earlier != story.standing());
        return extraCommits()
                .findFirst()
                .filter(any -> changed)
                .map(step -> Cause.at(step, "changed an order that was final", Scope.SERVICE));
    }

    private Optional<Cause> missingStep() {
        return HealthyFlow.less(healthy.steps(), completed).stream()
                .filter(step -> WORK.contains(step.kind()) || step.kind() == StepKind.DELIVER)
                .findFirst()
                .map(step -> step.kind() == StepKind.DELIVER
                        ? Cause.at(step, "never came", Scope.SERVICE)
                        : notDone(
                                step,
                                healthy.deliveryBefore(step)
                                        .flatMap(name -> steps.stream()
                                                .filter(own -> own.name().equals(name))
                                                .reduce((earlier, later) -> later))));
    }

    private Cause notDone(StepName step, Optional<Step> delivery) {
        if (delivery.filter(this::isOffsetCommitted).isEmpty()) {
            return Cause.at(step, "was never done", Scope.STEP);
        }
        if (step.kind() == StepKind.PRODUCE) {
            return Cause.at(
                    step,
                    "never reached the broker, but the offset of the record behind it was committed",
                    Scope.SERVICE);
        }
        int tries = (int) steps.stream()
                .filter(each -> each.name().equals(step) && !HealthyFlow.isCompleted(each))
                .count();
        Cause skipped = Cause.at(step, "was never done, but the offset of its record was committed", Scope.HANDLER);
        return tries >= LEAST_TRIES_OF_A_LIMIT ? skipped.afterTries(tries) : skipped;
    }

    private boolean isOffsetCommitted(Step delivery) {
        StepName commit = new StepName(
                delivery.name().service(),
                StepKind.OFFSET_COMMIT,
                delivery.name().subject());
        return steps.stream()
                .anyMatch(step -> step.name().equals(commit)
                        && step.result() == StepResult.DONE
                        && step.ids().equals(delivery.ids()));
    }

    private Cause struckStep() {
        String property = violations.get(0).property();
        return story.struckSteps().stream()
                .findFirst()
                .map(step -> Cause.at(step.name(), "was struck, and the order then broke " + property, Scope.HANDLER))
                .orElse(Cause.nowhere(violations.get(0).symptom()));
    }

    private boolean breaks(String property) {
        return violations.stream().anyMatch(violation -> violation.property().equals(property));
    }

    private Optional<StepName> first(StepKind kind) {
        return steps.stream()
                .map(Step::name)
                .filter(name -> name.kind() == kind)
                .findFirst();
    }

    private Optional<StepName> lastCall(Set<String> subjects) {
        return completed.stream()
                .filter(name -> name.kind() == StepKind.CALL && subjects.contains(name.subject()))
                .reduce((earlier, later) -> later);
    }
}
