package dev.chargeonce.explore;

import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.StepPath;
import dev.chargeonce.plan.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** What the planners know of a system: its file, and the steps of its fault-free flows. */
public final class SystemSteps {

    private final SystemShape shape;
    private final List<Trace> traces;
    private final List<Trace> withReversedRaces;
    private final List<FlowStep> steps = new ArrayList<>();

    public SystemSteps(SystemShape shape, List<Trace> traces) {
        this.shape = shape;
        this.traces = traces.stream().filter(trace -> !trace.isOfReversedRace()).toList();
        this.withReversedRaces = traces;
        this.traces.forEach(trace -> steps.addAll(stepsOf(trace)));
        // The order of a trace is the scheduler's, and a seed must fix the plan.
        steps.sort(Comparator.comparing((FlowStep step) -> traces.indexOf(step.trace()))
                .thenComparing(step -> step.entry().label()));
    }

    private static int distance(Trace.Entry step, Trace trace) {
        int index = trace.steps().indexOf(step);
        return IntStream.range(0, trace.steps().size())
                .filter(other -> trace.steps().get(other).name().involvesGateway())
                .map(call -> Math.abs(call - index))
                .min()
                .orElse(index);
    }

    SystemShape shape() {
        return shape;
    }

    List<Trace> traces() {
        return traces;
    }

    List<FlowStep> all() {
        return steps;
    }

    /** In the order in which the flow took them. */
    List<FlowStep> stepsOf(Trace trace) {
        return trace.steps().stream()
                .map(step -> new FlowStep(
                        trace, step, StepPath.to(step, trace, shape.outboxTables()), distance(step, trace)))
                .toList();
    }

    /** The steps that the first request of a race led to, whichever of the two went first. */
    List<FlowStep> raced() {
        return withReversedRaces.stream()
                .flatMap(trace -> stepsOf(trace).stream()
                        .filter(step -> step.entry().is(StepTrait.RACED))
                        .sorted(Comparator.comparing(step -> step.entry().label())))
                .toList();
    }

    Trace traceOf(String flow) {
        return withReversedRaces.stream()
                .filter(trace -> trace.flow().equals(flow))
                .findFirst()
                .orElseThrow();
    }

    boolean is(StepPattern.Sort sort, StepName step) {
        return sort.includes(step, shape.outboxTables());
    }
}
