package dev.chargeonce.plan;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.input.Document;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One experiment: a flow, and faults aimed at its key.
 *
 * @param leadMs how long the flow takes to reach the first fault
 */
public record Case(
        String name, String scenario, String flow, List<Fault> faults, int bystanders, boolean permanent, long leadMs) {

    public static Case faultFree(String scenario, String flow) {
        return new Case(scenario + ": " + flow, scenario, flow, List.of(), 0, false, 0);
    }

    public Action.Reach reach() {
        return faults.stream().map(Case::reachOf).max(Comparator.naturalOrder()).orElse(Action.Reach.CLIENT);
    }

    private static Action.Reach reachOf(Fault fault) {
        boolean staysDown =
                fault.details() instanceof Fault.Outage outage && !outage.down().isZero();
        return staysDown ? Action.Reach.STACK : fault.action().reach();
    }

    /** A scenario file that runs just this case. */
    public String asScenarioFile() {
        Map<String, Object> file = new LinkedHashMap<>();
        file.put("about", name);
        file.put("flows", List.of(flow));
        if (bystanders > 0) {
            file.put("bystanders", bystanders);
        }
        if (permanent) {
            file.put("permanent", true);
        }
        file.put("faults", faults.stream().map(Fault::source).toList());
        return Document.write(file);
    }
}
