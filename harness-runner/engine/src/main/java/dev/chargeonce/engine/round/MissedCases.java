package dev.chargeonce.engine.round;

import static java.util.Objects.requireNonNullElse;

import dev.chargeonce.engine.client.Customer;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.history.Event.LeftOut;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.StepPath;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.runfolder.Recorder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Deals with cases whose faults never fired. Only some orders take certain steps, such as a relay's second batch, and
 * a fault that waits for one of those in vain says nothing against the run.
 */
public record MissedCases(Stacks stacks, Recorder recorder, Set<String> outboxTables) {
    private static final int MORE_TRIES = 2;

    /**
     * Tries the case again at the pace of the control, where its step was seen. It is listed as left out if its orders
     * end well without that step. If they take the step and the fault still misses, it goes on counting against the run.
     *
     * @param required steps that the run may not do without
     */
    public List<Stacks.Played> tryAgain(Case missed, List<StepName> required) {
        List<Stacks.Played> tries = new ArrayList<>();
        while (tries.size() < MORE_TRIES
                && !missed.path().equals(StepPath.NONE)
                && tries.stream().allMatch(played -> wentWithoutTheStep(missed, played))) {
            tries.add(stacks.play(
                    List.of(missed),
                    new Round.Pace.Counting(),
                    missed.scenario() + ": waiting for a step that only some orders take"));
        }
        if (!tries.isEmpty()
                && required.stream().noneMatch(step -> isAimedAt(missed, step))
                && tries.stream().allMatch(played -> wentWithoutTheStep(missed, played))) {
            recorder.record(now -> new LeftOut(now, missed.name(), LeftOut.Reason.OPTIONAL_STEP, 1, missed.cell()));
        }
        return tries;
    }

    private boolean isAimedAt(Case missed, StepName step) {
        StepPattern at = stepOf(missed);
        return at.matches(step, requireNonNullElse(at.occurrence(), 1), outboxTables);
    }

    private static StepPattern stepOf(Case missed) {
        return missed.faults().stream()
                .flatMap(fault -> Stream.ofNullable(fault.at()))
                .findFirst()
                .orElseThrow();
    }

    private boolean wentWithoutTheStep(Case missed, Stacks.Played played) {
        StepPattern step = stepOf(missed);
        return played.result().rest() == RoundEnded.Rest.SETTLED
                && played.fired().isEmpty()
                && played.result().customers().stream().allMatch(Customer::hasEndedAsExpected)
                && played.result().traces().stream()
                        .flatMap(Trace::stepsAndStatements)
                        .noneMatch(taken -> step.matches(taken.name(), taken.occurrence(), outboxTables));
    }
}
