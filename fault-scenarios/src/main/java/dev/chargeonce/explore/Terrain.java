package dev.chargeonce.explore;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.history.Labels;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.input.Document;
import dev.chargeonce.plan.Approach;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.scenario.ScenarioFile;
import dev.chargeonce.scenario.SystemShape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** What the planners know of a system: its file, and the steps of its fault-free flows. */
public final class Terrain {
    /** One step of one flow. {@code distance} counts the steps from it to the nearest gateway call. */
    record Site(Trace trace, Trace.Entry step, Approach approach, int distance) {
        StepPattern pattern() {
            return StepPattern.exactly(step.name(), step.occurrence());
        }

        StepKind kind() {
            return step.name().kind();
        }

        Case with(String scenario, List<Fault> faults, String detail) {
            return Case.of(scenario, trace.flow(), faults, " at " + step.label() + detail, approach);
        }
    }

    private final SystemShape shape;
    private final List<Trace> traces;
    private final List<Site> sites = new ArrayList<>();
    private final Map<String, Optional<Fault>> parsed = new HashMap<>();

    public Terrain(SystemShape shape, List<Trace> traces) {
        this.shape = shape;
        this.traces = traces;
        for (Trace trace : traces) {
            for (Trace.Entry step : trace.steps()) {
                sites.add(new Site(trace, step, Approach.to(step, trace, shape.outboxTables()), distance(step, trace)));
            }
        }
        // The order of a trace is the scheduler's, and a seed must fix the plan.
        sites.sort(Comparator.comparing((Site site) -> traces.indexOf(site.trace))
                .thenComparing(site -> site.step.label()));
    }

    private static int distance(Trace.Entry step, Trace trace) {
        int index = trace.steps().indexOf(step);
        return IntStream.range(0, trace.steps().size())
                .filter(other -> trace.steps().get(other).name().kind() == StepKind.CALL)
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

    List<Site> sites() {
        return sites;
    }

    Trace traceOf(String flow) {
        return traces.stream()
                .filter(trace -> trace.flow().equals(flow))
                .findFirst()
                .orElseThrow();
    }

    boolean is(StepPattern.Sort sort, StepName step) {
        return sort.includes(step, shape.outboxTables());
    }

    /** A fault of the client, written as in a scenario file; missing if the system lacks what it needs. */
    Optional<Fault> fault(String fields) {
        return parsed.computeIfAbsent(
                fields, any -> ScenarioFile.fault(Document.parse("a planned fault", "{" + fields + "}"), shape));
    }

    /** A fault at these steps. */
    Optional<Fault> fault(String fields, StepPattern at) {
        return fault(fields + ", at: " + Labels.of(at.kind())).map(fault -> fault.pinnedTo(at));
    }
}
