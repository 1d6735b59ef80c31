package dev.chargeonce.explore.tactic;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Hold;
import dev.chargeonce.fault.Restart;
import dev.chargeonce.fault.Side;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.fault.Until;
import dev.chargeonce.fault.kind.Delay;
import dev.chargeonce.fault.kind.Kill;
import dev.chargeonce.fault.kind.Pause;
import dev.chargeonce.fault.kind.StartInstance;
import dev.chargeonce.history.StepKind;
import java.util.List;
import java.util.stream.Stream;

/** A second instance is there to take over, while the first is slow, frozen, dead, or has another idea of the time. */
record Rivals(SystemSteps steps) {
    private static final String SCENARIO = "rival";

    Stream<Candidate> candidates(List<FlowStep> where) {
        return where.stream()
                .filter(step -> steps.abilities().scalable().contains(step.service()))
                .filter(step -> step.kind() != StepKind.SERVE && step.kind() != StepKind.OFFSET_COMMIT)
                .flatMap(this::at)
                .map(Candidate::asOutage);
    }

    private Stream<Candidate> at(FlowStep step) {
        SystemShape system = steps.shape();
        TimeSpan pastEveryLease = system.timer("longOutage");
        Fault rival = step.fault(new StartInstance()).when(Fault.Moment.START);
        Fault frozen = step.fault(new Pause()).held(Hold.of(pastEveryLease, new Until.SameStep()));
        Side side = step.kind() == StepKind.DELIVER ? Side.REQUEST : Side.REPLY;
        Fault dead = step.fault(new Kill(side, new Restart(pastEveryLease, Restart.Eviction.AT_RESTART)));
        // Once the caller has given up, its job is over and its lease rightly free.
        Fault slow = step.fault(new Delay(Side.REQUEST))
                .held(Hold.of(system.timer("longestTimer"), new Until.SameStep(), new Until.CallerGivesUp()));

        Stream<Candidate> withTrueClocks = Stream.of(
                step.candidate(SCENARIO, "", rival, frozen),
                step.candidate(SCENARIO, "", rival, dead).as("a rival takes over"),
                step.candidate(SCENARIO, "", rival, slow));
        if (!Clocks.canSkew(steps, step)) {
            return withTrueClocks;
        }
        return Stream.concat(
                withTrueClocks,
                Stream.of(step.candidate(SCENARIO, "", rival, Clocks.skew(steps, step, true, true), slow)));
    }
}
