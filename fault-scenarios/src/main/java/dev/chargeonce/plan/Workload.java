package dev.chargeonce.plan;

import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Ids;
import dev.chargeonce.history.Key;
import dev.chargeonce.scenario.Bystanders;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.RandomDistribution;

/** Makes the orders of a run from its seed. No two share a key or an amount, and it remembers none of them. */
public final class Workload {
    private static final int KEY_BITS = 40;
    private static final long KEY_MASK = (1L << KEY_BITS) - 1;
    private static final long ODD_MULTIPLIER = 0x9E37_79B9_7FL;
    private static final int LEAST_AMOUNT = 2_000;

    /** Round amounts let a flow state its refund as a percentage, with no rounding rule to agree on. */
    public static final long ROUND_STEP = 10;

    /** Amounts are drawn from one shuffled block after another, so that they stay as short as the run allows. */
    private static final int AMOUNTS_IN_A_BLOCK = 800;

    /** The traceable serial numbers below this many are for orders; the system's own sequences get the rest. */
    public static final long NUMBERS = 4_000_000;

    /** {@code ref} names the key's own things, such as its product. It is too short to be taken for an id. */
    public record Order(Key key, String flow, Amount amount, String ref, long number) {
        public Order in(String otherFlow) {
            return new Order(key, otherFlow, amount, ref, number);
        }
    }

    private final SeededRandom random;
    private final List<String> flows;
    private final Map<String, Long> steps;

    /** Each order has this many minor units to itself, and draws its amount from them. */
    private final long slot;

    private final Deque<Integer> amounts = new ArrayDeque<>();
    private long counter;
    private int blocks;

    public Workload(long seed, Collection<String> flows) {
        this(seed, flows, Map.of());
    }

    /** @param steps for a flow, the number of minor units that its amounts are multiples of, if not {@link #ROUND_STEP} */
    public Workload(long seed, Collection<String> flows, Map<String, Long> steps) {
        this.steps = steps;
        this.slot = steps.values().stream().reduce(ROUND_STEP, Workload::leastCommonMultiple);
        this.random = new SeededRandom(seed, "workload");
        this.flows = flows.stream()
                .filter(flow -> !flow.endsWith(SystemShape.REVERSED))
                .toList();
        this.counter = random.draw(
                () -> Arbitraries.longs().between(0, KEY_MASK).withDistribution(RandomDistribution.uniform()));
    }

    public synchronized Order order(String flow) {
        if (amounts.isEmpty()) {
            int first = (int) ((LEAST_AMOUNT + slot - 1) / slot) + AMOUNTS_IN_A_BLOCK * blocks++;
            List<Integer> block =
                    IntStream.range(first, first + AMOUNTS_IN_A_BLOCK).boxed().toList();
            amounts.addAll(random.draw(() -> Arbitraries.shuffle(block)));
        }
        long bits = freshBits();
        return new Order(
                Key.of(bits),
                flow,
                amountIn(amounts.remove(), steps.getOrDefault(flow, ROUND_STEP)),
                "r" + HexFormat.of().toHexDigits(bits, 10),
                number());
    }

    private Amount amountIn(int slotNumber, long step) {
        return new Amount(slotNumber * slot + (step == slot ? 0 : step * random.between(0, (int) (slot / step) - 1)));
    }

    private static long leastCommonMultiple(long one, long other) {
        return one / BigInteger.valueOf(one).gcd(BigInteger.valueOf(other)).longValue() * other;
    }

    public Order anyOrder() {
        return order(random.pick(flows));
    }

    /** How long a bystander waits before it orders. */
    public Duration pauseIn(Bystanders others) {
        return Duration.ofMillis(random.between(0, (int) others.over().toMillis()));
    }

    /** The same customer asks for the same thing again, under a key of its own. */
    public synchronized Order twinOf(Order order) {
        return new Order(Key.of(freshBits()), order.flow(), order.amount(), order.ref(), number());
    }

    private long number() {
        return Ids.FIRST_SERIAL + counter % NUMBERS;
    }

    /** Both steps can be undone, so different counts give different bits. */
    private long freshBits() {
        long bits = (counter++ * ODD_MULTIPLIER) & KEY_MASK;
        return bits ^ (bits >>> (KEY_BITS / 2));
    }
}
