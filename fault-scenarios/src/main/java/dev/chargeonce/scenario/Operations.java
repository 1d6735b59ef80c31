package dev.chargeonce.scenario;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A workload. Its turns come one after another, and the operations of one turn are sent at once. */
public final class Operations {
    /** For a case that is one order, which runs its flow as written. */
    public static final Operations NONE = new Operations(List.of());

    private final List<List<Operation>> turns;
    private final Supplier<Stream<Operations>> shrunk;

    public Operations(List<List<Operation>> turns) {
        this(turns, Stream::empty);
    }

    /** {@code shrunk} gives what the generator of this workload would try in its place. */
    public Operations(List<List<Operation>> turns, Supplier<Stream<Operations>> shrunk) {
        this.turns = turns;
        this.shrunk = shrunk;
    }

    public List<List<Operation>> turns() {
        return turns;
    }

    public boolean isEmpty() {
        return turns.isEmpty();
    }

    public List<Operation> all() {
        return turns.stream().flatMap(List::stream).toList();
    }

    public List<Operation.Place> orders() {
        return all().stream()
                .filter(Operation.Place.class::isInstance)
                .map(Operation.Place.class::cast)
                .toList();
    }

    /** Those of its orders, each once, the first order's first. */
    public List<String> flows() {
        return orders().stream().map(Operation.Place::flow).distinct().toList();
    }

    /** Each try costs a round, so one that only has other numbers is not worth it. */
    public Stream<Operations> simpler() {
        return shrunk.get().filter(other -> !other.isEmpty() && other.weight() < weight());
    }

    /** An operation weighs more than sending it at once, or than what its order shares. */
    private int weight() {
        int operations = all().size();
        int atOnce = operations - turns.size();
        return 4 * operations
                + atOnce
                + orders().stream()
                        .mapToInt(order -> switch (order.setUp()) {
                            case OWN -> 0;
                            case SHARED -> 1;
                            case SCARCE -> 2;
                        })
                        .sum();
    }

    /** As a scenario file has it. */
    public List<Map<String, Object>> fields() {
        return turns.stream()
                .map(turn -> turn.size() == 1
                        ? turn.get(0).fields()
                        : Map.<String, Object>of(
                                "together", turn.stream().map(Operation::fields).toList()))
                .toList();
    }

    @Override
    public String toString() {
        return fields().toString();
    }
}
