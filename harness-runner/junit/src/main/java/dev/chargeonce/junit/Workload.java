package dev.chargeonce.junit;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** Operations on several orders, and the faults that strike the first order. Its text is a scenario file. */
public final class Workload {
    private final List<Operation> operations;
    private final List<Fault> faults;

    private Workload(List<Operation> operations, List<Fault> faults) {
        this.operations = operations;
        this.faults = faults;
    }

    /**
     * Leaves out an operation on an order that has not been placed, and a second order of one name. So any list will do,
     * and so will whatever is left of it as it shrinks.
     */
    public static Workload of(List<Operation> operations) {
        List<Operation> kept = new ArrayList<>();
        for (Operation operation : operations) {
            if (operation.canFollow(kept)) {
                kept.add(operation);
            }
        }
        return new Workload(List.copyOf(kept), List.of());
    }

    public Workload under(List<Fault> others) {
        return new Workload(operations, List.copyOf(others));
    }

    boolean isEmpty() {
        return operations.isEmpty();
    }

    @Override
    public String toString() {
        List<List<Operation>> turns = new ArrayList<>();
        for (Operation operation : operations) {
            if (turns.isEmpty() || !operation.isAtOnce()) {
                turns.add(new ArrayList<>());
            }
            turns.get(turns.size() - 1).add(operation);
        }
        return turns.stream()
                .map(turn -> turn.size() == 1 ? "  - " + turn.get(0) + "\n" : "  - together: " + turn + "\n")
                .collect(joining("", "workload:\n", "each: scenario\nfaults: " + faults + "\n"));
    }
}
