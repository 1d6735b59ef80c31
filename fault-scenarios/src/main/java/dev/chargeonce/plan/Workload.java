package dev.chargeonce.plan;

import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Key;
import dev.chargeonce.scenario.Crowd;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.RandomDistribution;

/** Makes the orders of a run from its seed. No two share a key or an amount. */
public final class Workload {
    private static final long KEY_BITS = (1L << 40) - 1;
    private static final int LEAST_AMOUNT = 2_000;

    /** Round amounts let a flow state its refund as a percentage, with no rounding rule to agree on. */
    private static final int AMOUNT_STEP = 10;

    /** {@code ref} names the key's own things, such as its product. It is too short to be taken for an id. */
    public record Order(Key key, String flow, Amount amount, String ref) {}

    private final Dice dice;
    private final List<String> flows;
    private final Set<Long> keys = new HashSet<>();
    private final Set<Long> amounts = new HashSet<>();

    public Workload(long seed, Collection<String> flows) {
        this.dice = new Dice(seed, "workload");
        this.flows = List.copyOf(flows);
    }

    public synchronized Order order(String flow) {
        long bits = fresh(keys, 0, KEY_BITS);
        // The range grows with the run, so that amounts stay short and a free one stays easy to find.
        long least = LEAST_AMOUNT / AMOUNT_STEP;
        long amount = fresh(amounts, least, least + 800 + 4L * amounts.size()) * AMOUNT_STEP;
        return new Order(
                Key.of(bits), flow, new Amount(amount), "r" + HexFormat.of().toHexDigits(bits, 10));
    }

    public Order anyOrder() {
        return order(dice.pick(flows));
    }

    /** How long one of a crowd waits before it orders. */
    public Duration pauseIn(Crowd crowd) {
        return Duration.ofMillis(dice.between(0, (int) crowd.over().toMillis()));
    }

    /** The same customer asks for the same thing again, under a key of its own. */
    public synchronized Order twinOf(Order order) {
        return new Order(Key.of(fresh(keys, 0, KEY_BITS)), order.flow(), order.amount(), order.ref());
    }

    private long fresh(Set<Long> used, long least, long most) {
        long value;
        do {
            value = dice.draw(
                    () -> Arbitraries.longs().between(least, most).withDistribution(RandomDistribution.uniform()));
        } while (!used.add(value));
        return value;
    }
}
