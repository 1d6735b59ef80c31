package dev.chargeonce.plan;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.Writes;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The steps that a flow takes when nothing goes wrong, in the order of one run. */
public record Trace(String flow, List<Entry> steps) {
    /**
     * The nth step of this name for its key.
     *
     * @param afterMs since the key's first step
     * @param relayPass how many passes of an outbox relay it took to get here; 0 where relays cannot be paced
     */
    public record Entry(StepName name, int occurrence, long afterMs, int relayPass, Set<StepTrait> traits) {
        public boolean is(StepTrait trait) {
            return traits.contains(trait);
        }

        public Optional<String> tendedTable() {
            return name.kind() == StepKind.COMMIT ? Writes.parse(name.subject()).tendedTable() : Optional.empty();
        }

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

    public boolean isOfReversedRace() {
        return flow.endsWith(SystemShape.REVERSED);
    }

    public Set<String> labels() {
        return steps.stream().map(Entry::label).collect(toSet());
    }

    public List<Entry> inRelayPass(int relayPass) {
        return steps.stream().filter(step -> step.relayPass == relayPass).toList();
    }

    public boolean hasRelayPasses() {
        return steps.stream().anyMatch(step -> step.relayPass > 0);
    }

    public long count(StepName name) {
        return steps.stream().filter(step -> step.name.equals(name)).count();
    }
}
