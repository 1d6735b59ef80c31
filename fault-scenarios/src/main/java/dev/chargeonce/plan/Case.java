package dev.chargeonce.plan;

import static java.util.stream.Collectors.joining;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.kind.StartInstance;
import dev.chargeonce.history.Cell;
import dev.chargeonce.input.Document;
import dev.chargeonce.scenario.Bystanders;
import dev.chargeonce.scenario.Operations;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One experiment: a flow, and faults aimed at its key. Its name is unique in a run.
 *
 * @param cell its place in the coverage table, if it has one
 * @param workload if not empty, what the client does; the faults then strike its first order of the flow
 */
public record Case(
        String name,
        String scenario,
        String flow,
        List<Fault> faults,
        Bystanders bystanders,
        boolean permanent,
        StepPath path,
        @Nullable Cell cell,
        Operations workload) {

    public Case {
        permanent =
                permanent || faults.stream().anyMatch(fault -> fault.action().isPermanent());
    }

    public record Signature(CodeLocation location, List<Fault.Treatment> treatments) {}

    public static Case faultFree(String scenario, String flow) {
        return of(scenario, flow, List.of(), "", StepPath.NONE);
    }

    /** A case named for its flow and actions, and then {@code detail}. */
    public static Case of(String scenario, String flow, List<Fault> faults, String detail, StepPath path) {
        String name = scenario + ": " + flow + (faults.isEmpty() ? "" : ", " + actionsOf(faults)) + detail;
        return new Case(name, scenario, flow, faults, Bystanders.NONE, false, path, null, Operations.NONE);
    }

    public Case named(String other) {
        return new Case(other, scenario, flow, faults, bystanders, permanent, path, cell, workload);
    }

    public Case with(List<Fault> others) {
        return new Case(name, scenario, flow, others, bystanders, permanent, path, cell, workload);
    }

    public Case among(Bystanders others, boolean neverHeals) {
        return new Case(name, scenario, flow, faults, others, neverHeals, path, cell, workload);
    }

    public Case inCell(Cell covered) {
        return new Case(name, scenario, flow, faults, bystanders, permanent, path, covered, workload);
    }

    /** This case and one more fault, which {@code what} describes. */
    public Case then(String otherScenario, Fault next, String what) {
        return new Case(
                otherScenario + name.substring(scenario.length()) + ", then " + what,
                otherScenario,
                flow,
                Stream.concat(faults.stream(), Stream.of(next)).toList(),
                bystanders,
                permanent,
                path,
                null,
                workload);
    }

    public String actions() {
        return actionsOf(faults);
    }

    private static String actionsOf(List<Fault> faults) {
        return faults.stream().map(fault -> fault.kind().label()).collect(joining(" + "));
    }

    /** How many faults it has. A second instance is how many systems run, and so does not count. */
    public int depth() {
        return (int) faults.stream()
                .filter(fault -> !(fault.action() instanceof StartInstance))
                .count();
    }

    /** By its plan, and in the system's time. */
    public Duration longestWait() {
        return faults.stream()
                .map(Fault::longestWait)
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
    }

    /** It keeps its flow if the workload has an order of it. */
    public Case doing(Operations other) {
        String struck = other.isEmpty() || other.flows().contains(flow)
                ? flow
                : other.flows().get(0);
        return new Case(name, scenario, struck, faults, bystanders, permanent, path, cell, other);
    }

    public Reach reach() {
        return faults.stream()
                .map(fault -> fault.kind().reach())
                .max(Comparator.naturalOrder())
                .orElse(Reach.CLIENT);
    }

    /** Whether a fault takes keys out of a key-value store. A correct system may then have to refuse the order. */
    public boolean losesData(SystemShape system) {
        return faults.stream().anyMatch(fault -> fault.action().losesData(system));
    }

    /** The same for cases that do the same things at the same place in the code, in whichever flow. */
    public Signature signature() {
        return new Signature(
                path.location(), faults.stream().map(Fault::treatment).toList());
    }

    /** The fields of a scenario file that runs just this case. */
    public Map<String, Object> asFields() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("flows", List.of(flow));
        if (bystanders.count() > 0) {
            fields.put("bystanders", bystanders.count());
            fields.put("over", bystanders.over().toMillis() + "ms");
        }
        if (permanent) {
            fields.put("permanent", true);
        }
        if (!workload.isEmpty()) {
            fields.put("workload", workload.fields());
        }
        fields.put("faults", faults.stream().map(Fault::fields).toList());
        return fields;
    }

    public String asScenarioFile() {
        Map<String, Object> file = new LinkedHashMap<>(Map.of("about", name));
        file.putAll(asFields());
        return Document.write(file);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Case that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
