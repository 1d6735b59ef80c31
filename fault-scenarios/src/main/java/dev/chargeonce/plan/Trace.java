package dev.chargeonce.plan;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.Writes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The steps that a flow takes when nothing goes wrong, in the order of one run.
 *
 * @param statements the SQL statements that it runs, each an entry of the kind {@link StepKind#STATEMENT}
 * @param tables by service, those that its statements named while the flow ran, for this order, another or none
 */
public record Trace(String flow, List<Entry> steps, List<Entry> statements, Map<String, Set<String>> tables) {
    public Trace(String flow, List<Entry> steps) {
        this(flow, steps, List.of(), Map.of());
    }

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

        /** Those that a commit or a statement is named for. */
        public Set<String> tables() {
            return name.kind() == StepKind.COMMIT || name.kind() == StepKind.STATEMENT
                    ? Writes.parse(name.subject()).tables()
                    : Set.of();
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
                steps.stream().filter(step -> labels.contains(step.label())).toList(),
                statements.stream().filter(earlier::hasStatement).toList(),
                tables);
    }

    /** Such as those of a retry or a compensation, if the other trace is the control's. */
    public List<Entry> statementsNotIn(Trace other) {
        return statements.stream().filter(each -> !other.hasStatement(each)).toList();
    }

    private boolean hasStatement(Entry statement) {
        return statements.stream().anyMatch(own -> own.label().equals(statement.label()));
    }

    /** All that a fault can be aimed at, in order. */
    public Stream<Entry> stepsAndStatements() {
        List<Entry> all = new ArrayList<>();
        int placed = 0;
        for (Entry statement : statements) {
            int before = Math.max(placed, stepsBefore(statement).size());
            all.addAll(steps.subList(placed, before));
            all.add(statement);
            placed = before;
        }
        all.addAll(steps.subList(placed, steps.size()));
        return all.stream();
    }

    /** The steps that lead to a step or a statement. */
    public List<Entry> stepsBefore(Entry entry) {
        return entry.name.kind() == StepKind.STATEMENT
                ? steps.stream().takeWhile(step -> leadsTo(step, entry)).toList()
                : steps.subList(0, steps.indexOf(entry));
    }

    /** Within one millisecond, what a service gets comes before its statement, and what it sends comes after. */
    private static boolean leadsTo(Entry step, Entry statement) {
        StepKind kind = step.name.kind();
        return step.afterMs < statement.afterMs
                || (step.afterMs == statement.afterMs && (kind == StepKind.SERVE || kind == StepKind.DELIVER));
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
