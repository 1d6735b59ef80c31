package dev.chargeonce.scenario;

import dev.chargeonce.fault.Fault;
import java.util.List;
import java.util.Optional;

/**
 * A named set of experiments, read against one system.
 *
 * @param slow whether it waits so long that a run of the whole list takes it only where idle time is skipped
 */
public record Scenario(String name, String about, boolean slow, List<Part> parts) {

    /** How many cases a part makes of the steps that its first {@code at} matches. */
    public enum Each {
        STEP_AND_FLOW,
        /** Each distinct step: in the first flow if that has it, else in one of the others. */
        STEP,
        /** The first such step of each flow. */
        FLOW,
        SERVICE,
        SCENARIO
    }

    /**
     * Faults that strike one key together.
     *
     * @param flows none means all
     * @param lacking what the system would need for this part to apply
     */
    public record Part(
            List<Fault> faults,
            Each each,
            List<String> flows,
            Bystanders bystanders,
            boolean permanent,
            List<String> lacking,
            Operations workload) {
        public Part lacking(String need) {
            return new Part(faults, each, flows, bystanders, permanent, List.of(need), workload);
        }
    }

    /** Why no part of it can run on the system, as far as the system file alone can tell. */
    public Optional<String> whyNotApplicable() {
        List<String> reasons = whyPartsDoNotApply();
        return reasons.size() == parts.size() ? Optional.of(reasons.get(0)) : Optional.empty();
    }

    /** A reason for each part that cannot run. */
    public List<String> whyPartsDoNotApply() {
        return parts.stream()
                .flatMap(part -> part.lacking().stream().limit(1))
                .map(need -> "the system has no " + need)
                .toList();
    }
}
