package dev.chargeonce.explore;

import dev.chargeonce.fault.ErrorCodes;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Hold;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.Repeat;
import dev.chargeonce.fault.Restart;
import dev.chargeonce.fault.Side;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.StepPattern.Sort;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.fault.Until;
import dev.chargeonce.fault.kind.Delay;
import dev.chargeonce.fault.kind.Inject;
import dev.chargeonce.fault.kind.Kill;
import dev.chargeonce.fault.kind.Lose;
import dev.chargeonce.fault.kind.Refuse;
import dev.chargeonce.fault.kind.RepeatOrder;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.StepPath;
import dev.chargeonce.plan.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Depth 2 in time: a step that is overtaken, a record that comes late, and outages that outlast the deadlines. */
record Races(SystemSteps steps) {
    static final int RANK_OF_RACE = 2;
    private static final int RANK_PAST_THE_DEADLINES = 12;

    /** A copy of the order takes the same step, or is answered without it. */
    static final List<Until> UNTIL_A_RIVAL_HAS_HAD_ITS_TURN =
            List.of(new Until.SameStep(), new Until.OwnStep(StepPattern.any(Sort.SERVE)));

    List<Case> cases() {
        List<Case> cases = new ArrayList<>();
        for (FlowStep step : steps.all()) {
            if (step.kind() == StepKind.PRODUCE) {
                cases.addAll(atProduce(step));
            }
            if (steps.is(Sort.OUTBOX_COMMIT, step.entry().name())
                    && steps.shape().has(SystemShape.Feature.BROKER)) {
                cases.add(overtaken(step));
            }
            if (step.kind() == StepKind.CALL && step.entry().is(StepTrait.IDEMPOTENT)) {
                cases.add(stillInProgress(step));
            }
            if (step.kind() == StepKind.CALL) {
                cases.add(hanging(step));
            }
            if (step.kind() == StepKind.CALL
                    || steps.is(Sort.HANDLER_COMMIT, step.entry().name())) {
                cases.add(longDown(step));
            }
        }
        steps.traces().forEach(trace -> copiesRacing(trace).ifPresent(cases::add));
        cases.removeIf(planned -> !planned.faults().stream().allMatch(fault -> fault.suits(steps.shape())));
        return cases;
    }

    static Case caseAt(FlowStep step, int rank, String detail, Fault... faults) {
        return step.caseOf(Agenda.DEEPER, List.of(faults), detail).ranked(rank, null);
    }

    private static List<Case> atProduce(FlowStep step) {
        Fault copy =
                Fault.of(new Inject(Injector.Injected.COPY), step.pattern()).when(Fault.Moment.FINAL);
        Fault refusal = Fault.of(new Refuse(Side.REQUEST, ErrorCodes.LASTING), step.pattern());
        return List.of(
                caseAt(step, 3 * RANK_OF_RACE, ", a late copy", copy),
                caseAt(
                        step,
                        RANK_OF_RACE,
                        ", a late copy under a new id",
                        copy.doing(new Inject(Injector.Injected.NEW_ID))),
                caseAt(step, RANK_OF_RACE + 1, ", for good", refusal));
    }

    private static Case overtaken(FlowStep step) {
        Fault held = Fault.of(new Delay(Side.REQUEST), step.pattern())
                .held(Hold.until(new Until.LaterKey(StepPattern.any(Sort.PRODUCE))));
        return caseAt(step, RANK_OF_RACE + 4, ", until a later key has published", held);
    }

    /** The reply is lost, and the retry is told what a provider says of a key whose first call has not ended. */
    private static Case stillInProgress(FlowStep step) {
        Fault conflict = Fault.of(
                        new Refuse(Side.REQUEST, "409"),
                        StepPattern.any(step.entry().name()))
                .repeated(new Repeat(3, TimeSpan.ZERO))
                .when(Fault.Moment.AFTERWARDS);
        return caseAt(
                step,
                2 * RANK_OF_RACE,
                ", as still in progress",
                Fault.of(new Lose(Side.REPLY), step.pattern()),
                conflict);
    }

    Case hanging(FlowStep step) {
        Fault held = Fault.of(new Delay(Side.REQUEST), step.pattern())
                .held(Hold.of(steps.shape().timer("settles")))
                .repeated(Repeat.ALWAYS);
        return caseAt(step, RANK_PAST_THE_DEADLINES, ", past the deadlines", held);
    }

    private Case longDown(FlowStep step) {
        Restart late = new Restart(steps.shape().timer("settles"), Restart.Eviction.AT_RESTART);
        return caseAt(
                step,
                2 * RANK_PAST_THE_DEADLINES + step.distance(),
                ", down past the deadlines",
                Fault.of(new Kill(Side.REPLY, late), step.pattern()));
    }

    /** Copies of the order, with the first commit held until a rival has had its turn. */
    private static Optional<Case> copiesRacing(Trace trace) {
        return trace.steps().stream()
                .filter(step -> step.name().kind() == StepKind.COMMIT)
                .findFirst()
                .map(step -> Fault.of(new Delay(Side.REQUEST), StepPattern.exactly(step.name(), 1))
                        .held(new Hold(null, UNTIL_A_RIVAL_HAS_HAD_ITS_TURN)))
                .map(held -> Case.of(
                                Agenda.DEEPER,
                                trace.flow(),
                                List.of(RepeatOrder.allAtOnce(), held),
                                " at its first commit",
                                StepPath.NONE)
                        .ranked(RANK_OF_RACE, null));
    }
}
