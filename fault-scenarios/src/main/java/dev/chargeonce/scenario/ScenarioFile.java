package dev.chargeonce.scenario;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;

/** Reads a scenario file. */
public final class ScenarioFile {
    private static final List<String> PART_FIELDS =
            List.of("faults", "each", "flows", "bystanders", "over", "permanent", "needs", "workload");

    static final String[] FIELDS = Stream.concat(Stream.of("about", "slow", "cases", "found"), PART_FIELDS.stream())
            .toArray(String[]::new);

    private ScenarioFile() {}

    public static Scenario read(String name, Value document, SystemShape system) {
        Fields file = document.fields(FIELDS);
        List<Fields> parts = file.items("cases").stream()
                .map(part -> part.fields(PART_FIELDS.toArray(String[]::new)))
                .toList();
        if (file.find("cases").isPresent() && (parts.isEmpty() || !Collections.disjoint(file.names(), PART_FIELDS))) {
            throw file.get("cases")
                    .error("'cases' needs at least one case, and then only 'about' and 'slow' may stand beside it");
        }
        return new Scenario(
                name,
                file.text("about").orElse("").strip(),
                file.flag("slow", false),
                (parts.isEmpty() ? List.of(file) : parts)
                        .stream().map(part -> part(part, system)).toList());
    }

    private static Scenario.Part part(Fields part, SystemShape system) {
        SystemNames names = new SystemNames(system);
        part.items("needs")
                .forEach(need -> names.need(need.constant("feature", EnumSet.allOf(SystemShape.Feature.class))));
        Operations workload = part.find("workload")
                .map(value -> OperationsReader.read(value, system))
                .orElse(Operations.NONE);
        List<Fault> faults = (workload.isEmpty() ? part.get("faults").items() : part.items("faults"))
                .stream().map(fault -> new FaultReader(fault, names).read()).toList();
        if (!faults.isEmpty() && faults.get(0).moment() == Fault.Moment.AFTERWARDS) {
            throw part.get("faults").error("the first fault has none to come after");
        }
        return new Scenario.Part(
                faults,
                part.find("each")
                        .map(each -> each.constant("choice", EnumSet.allOf(Scenario.Each.class)))
                        .orElse(Scenario.Each.STEP),
                workload.isEmpty()
                        ? part.items("flows").stream().map(names::flow).toList()
                        : struckFlows(part, workload),
                new Bystanders(
                        part.find("bystanders")
                                .map(count -> count.number(0, 200))
                                .orElse(0),
                        part.find("over").map(Value::duration).orElse(Bystanders.BRIEFLY)),
                part.flag("permanent", false),
                names.lacking(),
                workload);
    }

    /** The faults strike the workload's first order, or its first of each flow that is named. */
    private static List<String> struckFlows(Fields part, Operations workload) {
        return part.items("flows").isEmpty()
                ? workload.flows().subList(0, 1)
                : part.items("flows").stream()
                        .map(flow -> flow.oneOf("flow of the workload", workload.flows()))
                        .toList();
    }
}
