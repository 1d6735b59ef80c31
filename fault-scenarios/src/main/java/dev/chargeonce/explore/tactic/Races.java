package dev.chargeonce.explore.tactic;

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
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.StepPath;
import dev.chargeonce.plan.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Faults of time: a step that is overtaken or runs ahead, a record that comes late, and steps that outlast the deadlines. */
record Races(SystemSteps steps) {
    static final String SCENARIO = "race";

    /** A copy of the order takes the same step, or is answered without it. */
    static final List<Until> UNTIL_A_RIVAL_HAS_HAD_ITS_TURN =
            List.of(new Until.SameStep(), new Until.OwnStep(StepPattern.any(Sort.SERVE)));

    /** Whatever does not wait for a held step has made its commit by then. */
    private static final Hold UNTIL_IT_HAS_GONE_ON =
            Hold.of(TimeSpan.ofMillis(500), new Until.OwnStep(StepPattern.any(Sort.COMMIT)));

    Stream<Candidate> candidates() {
        List<Candidate> all = new ArrayList<>();
        // One topic carries other messages in other flows, and a late copy costs next to nothing.
        steps.all().stream().filter(step -> step.kind() == StepKind.PRODUCE).forEach(step -> {
            all.add(lateCopy(step, ", a late copy", Injector.Injected.COPY));
            all.add(lateCopy(step, ", a late copy under a new id", Injector.Injected.NEW_ID));
        });
        for (FlowStep step : steps.distinct()) {
            StepName name = step.entry().name();
            if (steps.is(Sort.OUTBOX_COMMIT, name) && steps.shape().has(SystemShape.Feature.BROKER)) {
                all.add(overtaken(step));
            }
            if (step.kind() == StepKind.CALL && step.entry().is(StepTrait.IDEMPOTENT)) {
                all.add(stillInProgress(step));
            }
            if (step.kind() == StepKind.CALL || name.deliversWebhook() || steps.is(Sort.HANDLER_COMMIT, name)) {
                all.add(hanging(step));
            }
            if (step.kind() == StepKind.PRODUCE || step.kind() == StepKind.CALL) {
                all.add(notWaitedFor(step));
            }
        }
        steps.traces().forEach(trace -> copiesRacing(trace).ifPresent(all::add));
        return all.stream();
    }

    private static Candidate lateCopy(FlowStep step, String detail, Injector.Injected record) {
        return step.candidate(SCENARIO, detail, step.fault(new Inject(record)).when(Fault.Moment.FINAL));
    }

    private static Candidate overtaken(FlowStep step) {
        Fault held =
                step.fault(new Delay(Side.REQUEST)).held(Hold.until(new Until.LaterKey(StepPattern.any(Sort.PRODUCE))));
        return step.candidate(SCENARIO, ", until a later key has published", held);
    }

    /** The reply is lost, and the retry is told what a provider says of a key whose first call has not ended. */
    private static Candidate stillInProgress(FlowStep step) {
        Fault conflict = Fault.of(
                        new Refuse(Side.REQUEST, "409"),
                        StepPattern.any(step.entry().name()))
                .repeated(new Repeat(3, TimeSpan.ZERO))
                .when(Fault.Moment.AFTERWARDS);
        return step.candidate(SCENARIO, ", as still in progress", step.fault(new Lose(Side.REPLY)), conflict);
    }

    private Candidate hanging(FlowStep step) {
        Fault held = step.fault(new Delay(Side.REQUEST))
                .held(Hold.of(steps.shape().timer("settles")))
                .repeated(Repeat.ALWAYS);
        return step.candidate(SCENARIO, ", past the deadlines", held);
    }

    /** A record that was never sent is lost, and a call that was made is forgotten. */
    private static Candidate notWaitedFor(FlowStep step) {
        Kill kill = new Kill(step.kind() == StepKind.PRODUCE ? Side.REQUEST : Side.REPLY, Restart.AT_ONCE);
        return step.candidate(
                SCENARIO, ", once it has gone on", step.fault(kill).held(UNTIL_IT_HAS_GONE_ON));
    }

    /** Copies of the order, with the first commit held until a rival has had its turn. */
    private static Optional<Candidate> copiesRacing(Trace trace) {
        return trace.steps().stream()
                .filter(step -> step.name().kind() == StepKind.COMMIT)
                .findFirst()
                .map(step -> Fault.of(new Delay(Side.REQUEST), StepPattern.exactly(step.name(), 1))
                        .held(new Hold(null, UNTIL_A_RIVAL_HAS_HAD_ITS_TURN)))
                .map(held -> Case.of(
                        SCENARIO,
                        trace.flow(),
                        List.of(RepeatOrder.allAtOnce(), held),
                        " at its first commit",
                        StepPath.NONE))
                .map(planned -> Candidate.of(planned, "copies that race"));
    }
}
