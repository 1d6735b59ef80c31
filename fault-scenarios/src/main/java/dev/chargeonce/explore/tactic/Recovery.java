package dev.chargeonce.explore.tactic;

import static java.util.Objects.requireNonNullElse;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.Repeat;
import dev.chargeonce.fault.Restart;
import dev.chargeonce.fault.Side;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.kind.AnswerOddly;
import dev.chargeonce.fault.kind.Kill;
import dev.chargeonce.fault.kind.Operate;
import dev.chargeonce.fault.kind.Refuse;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Trace;
import java.util.stream.Stream;

/** Strikes a step that a fault has brought out: a retry, a compensation, a dead letter or a clean-up. */
record Recovery(SystemSteps steps) {
    static final String SCENARIO = "recovery";

    /** {@code brought} is a step that the case's order took more often than its flow does with no fault. */
    Stream<Candidate> at(Trace.Entry brought, Case first) {
        Trace usual = steps.traceOf(first.flow());
        boolean isRetry = usual.count(brought.name()) > 0;
        FlowStep step = new FlowStep(
                usual,
                brought,
                first.path(),
                0,
                wayTo(brought.name(), first) + " "
                        + FlowStep.kindOf(brought.name(), steps.shape().outboxTables()));
        // A fault that goes on would be over only after the steps that it leads to.
        boolean waitsItsTurn = isRetry
                || first.faults().stream().allMatch(fault -> fault.repeat().equals(Repeat.ONCE));

        return secondsAt(step, isRetry)
                .filter(second -> goesWith(first, second.planned()))
                .map(second -> {
                    Fault fault = second.planned().faults().get(0).pinnedTo(StepPattern.any(brought.name()));
                    Fault timed = waitsItsTurn && fault.moment() == Fault.Moment.STEP
                            ? fault.when(Fault.Moment.AFTERWARDS)
                            : fault;
                    Case both = first.then(SCENARIO, timed, second.tactic() + " at " + brought.name());
                    return new Candidate(
                            both.among(
                                    both.bystanders(),
                                    both.permanent() || second.planned().permanent()),
                            second.tactic(),
                            step.kindOfStep(),
                            step.service(),
                            wayTo(brought.name(), first) + " " + brought.name(),
                            false);
                });
    }

    /** The retry of a step that was done, though its sender cannot know it, is another test than that of one that was not. */
    String wayTo(StepName brought, Case first) {
        if (steps.traceOf(first.flow()).count(brought) == 0) {
            return "recovering";
        }
        boolean wasDone = first.faults().stream()
                .anyMatch(fault -> fault.action().side() == Side.REPLY
                        && fault.at() != null
                        && fault.at()
                                .matches(
                                        brought,
                                        requireNonNullElse(fault.at().occurrence(), 1),
                                        steps.shape().outboxTables()));
        return wasDone ? "unanswered" : "retried";
    }

    private Stream<Candidate> secondsAt(FlowStep step, boolean isRetry) {
        Stream<Candidate> swept = SweptKind.ALL.stream()
                .filter(each -> each.isWorthTryingAt(step, steps.shape()))
                .flatMap(each -> {
                    Candidate once = step.candidate(SCENARIO, "", each.onceAt(step.pattern(), steps.shape()));
                    return Stream.concat(
                            Stream.of(once),
                            each.rule().lasting().stream()
                                    .filter(any -> !isRetry && each.kind().equals(Refuse.REJECT))
                                    .map(lasting -> step.candidate(
                                            SCENARIO, ", lasting", lasting.at(step.pattern(), steps.shape()))));
                });
        Stream<Candidate> operators = steps.shape().operations().stream()
                .filter(any -> Operate.KIND.appliesTo(step.kind()))
                .sorted()
                .map(name -> step.candidate(SCENARIO, ", " + name, step.fault(new Operate(name))));
        // A gateway answers a retry as it did the first try, so it cannot then refuse for good, or decide otherwise.
        return Stream.of(swept, new Errors(steps).at(step), operators)
                .flatMap(some -> some)
                .filter(second -> !isRetry || step.kind() != StepKind.CALL || !changesTheAnswer(second.planned()));
    }

    private static boolean changesTheAnswer(Case second) {
        return second.permanent() || second.faults().get(0).action() instanceof AnswerOddly;
    }

    /** A restart needs its servers, and an operator's tool needs its service. */
    private boolean goesWith(Case first, Case second) {
        Fault fault = second.faults().get(0);
        return switch (fault.kind().reach()) {
            case CLIENT, MESSAGE -> true;
            case PROCESS ->
                fault.action() instanceof Kill && first.faults().stream().allMatch(Recovery::isBrief);
            case STACK -> first.reach().compareTo(Reach.PROCESS) < 0;
        };
    }

    private static boolean isBrief(Fault fault) {
        return fault.action() instanceof Kill kill
                ? kill.restart().equals(Restart.AT_ONCE)
                : fault.kind().reach().compareTo(Reach.PROCESS) < 0;
    }
}
