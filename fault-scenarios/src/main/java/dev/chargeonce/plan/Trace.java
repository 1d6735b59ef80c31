package dev.chargeonce.plan;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.history.StepName;
import java.util.List;
import java.util.Set;

/** The steps that a flow takes when nothing goes wrong, in the order of one run. */
public record Trace(String flow, List<Entry> steps) {

    /** The nth step of this name for its key, and how long after the key's first step it came. */
    public record Entry(StepName name, int occurrence, long afterMs) {
        public String label() {
            return occurrence == 1 ? name.toString() : name + " #" + occurrence;
        }
    }

    /** Only the steps that an earlier run took too. The rest were retries, or the luck of batching. */
    public Trace confirmedBy(Trace earlier) {
        Set<String> labels = earlier.labels();
        return new Trace(
                flow,
                steps.stream().filter(step -> labels.contains(step.label())).toList());
    }

    public Set<String> labels() {
        return steps.stream().map(Entry::label).collect(toSet());
    }
}
