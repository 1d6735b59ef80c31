package dev.chargeonce.explore.tactic;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Hold;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.fault.kind.SkewClock;
import dev.chargeonce.scenario.Bystanders;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A service's wall clock jumps in the middle of its work, or is wrong all along. */
record Clocks(SystemSteps steps) {
    private static final String SCENARIO = "clock";

    /** Past the usual leases and deadlines, and within the hour by which a broker lets a timestamp be ahead. */
    private static final TimeSpan SKEW = TimeSpan.of(Duration.ofMinutes(20));

    private static final Bystanders A_FEW = new Bystanders(4, Bystanders.BRIEFLY);

    Stream<Candidate> candidates(List<FlowStep> where) {
        List<FlowStep> firstSteps = steps.firstOfEachService(any -> true);
        return Stream.of(true, false).flatMap(ahead -> {
            String way = ahead ? ", ahead" : ", behind";
            Stream<Candidate> jumps = where.stream()
                    .filter(step -> canSkew(steps, step))
                    .map(step -> step.candidate(SCENARIO, way, skew(steps, step, ahead, false)));
            Stream<Candidate> wrongAllAlong = firstSteps.stream()
                    .filter(step -> canSkew(steps, step))
                    .map(step -> step.candidate(
                                    SCENARIO,
                                    way + " from the start",
                                    skew(steps, step, ahead, false).when(Fault.Moment.START))
                            .among(A_FEW));
            return Stream.concat(jumps, wrongAllAlong)
                    .map(form -> form.as("clock" + way).asOutage());
        });
    }

    /** On real time, each such case would wait for as long as its skew. */
    static boolean canSkew(SystemSteps steps, FlowStep step) {
        return steps.abilities().skipsTime() && steps.abilities().skewable().contains(step.service());
    }

    static Fault skew(SystemSteps steps, FlowStep step, boolean ahead, boolean ofRival) {
        return step.fault(new SkewClock(SKEW, ahead, ofRival))
                .held(Hold.of(steps.shape().retryBudget()));
    }
}
