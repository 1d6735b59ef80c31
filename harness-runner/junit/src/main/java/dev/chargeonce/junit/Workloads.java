package dev.chargeonce.junit;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.sessions.JqwikSession;

/** Workloads from a jqwik arbitrary of your own, for {@link Scenarios#workloads}. Only this class needs jqwik. */
public final class Workloads {
    private static final int SIZE = 1_000;
    private static final int MOST_DRAWS_FOR_A_TRY = 100;

    /**
     * What the harness made of one workload.
     *
     * @param fired whether its faults all struck
     * @param violated the names of the properties; none if it held, or was inconclusive
     */
    record Trial(boolean held, boolean fired, Set<String> violated, String report) {}

    private final Arbitrary<Workload> arbitrary;
    private final int tries;
    private final Duration shrinkingBudget;

    private Workloads(Arbitrary<Workload> arbitrary, int tries, Duration shrinkingBudget) {
        this.arbitrary = arbitrary;
        this.tries = tries;
        this.shrinkingBudget = shrinkingBudget;
    }

    /** Tries 20, and shrinks one that fails for at most four minutes. */
    public static Workloads from(Arbitrary<Workload> arbitrary) {
        return new Workloads(arbitrary, 20, Duration.ofMinutes(4));
    }

    public Workloads tries(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("At least one workload must be tried, not " + count);
        }
        return new Workloads(arbitrary, count, shrinkingBudget);
    }

    /** No smaller workload is begun after this time. */
    public Workloads shrinkingFor(Duration budget) {
        return new Workloads(arbitrary, tries, budget);
    }

    /** Returns a line on what held. {@code harness} runs the text of a workload. */
    String check(String name, long seed, Function<String, Trial> harness) {
        boolean ownSession = !JqwikSession.isActive();
        if (ownSession) {
            JqwikSession.start();
        }
        try {
            return checkInSession(name, seed, harness);
        } finally {
            if (ownSession) {
                JqwikSession.finish();
            }
        }
    }

    private String checkInSession(String name, long seed, Function<String, Trial> harness) {
        RandomGenerator<Workload> generator = arbitrary.generator(SIZE);
        Random random = new Random(seed);
        String again = " (-Dchargeonce.seed=" + seed + ")";
        int fired = 0;
        for (int number = 1; number <= tries; number++) {
            Shrinkable<Workload> drawn = generator.stream(random)
                    .limit(MOST_DRAWS_FOR_A_TRY)
                    .filter(each -> !each.value().isEmpty())
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(
                            "INCONCLUSIVE " + name + ": the arbitrary gives workloads that place no order" + again));
            Trial trial = harness.apply(drawn.value().toString());
            if (!trial.violated.isEmpty()) {
                throw new AssertionError(
                        "VIOLATED " + name + " by workload " + number + again + ", " + shrink(drawn, trial, harness));
            }
            if (!trial.held) {
                throw new AssertionError("INCONCLUSIVE " + name + " at workload " + number + again + ":\n\n"
                        + drawn.value() + "\n" + trial.report);
            }
            fired += trial.fired ? 1 : 0;
        }
        if (fired == 0) {
            throw new AssertionError("INCONCLUSIVE " + name + ": in no workload did the faults fire" + again);
        }
        return name + ": " + fired + " workloads held"
                + (fired < tries ? ", and in " + (tries - fired) + " more a fault never fired" : "") + again;
    }

    /** A smaller one must break a property that the first did. Many of jqwik's candidates come to the same text. */
    private String shrink(Shrinkable<Workload> failing, Trial first, Function<String, Trial> harness) {
        long endNanos = System.nanoTime() + shrinkingBudget.toNanos();
        BooleanSupplier inTime = () -> System.nanoTime() - endNanos < 0;
        Map<String, Trial> trials = new HashMap<>(Map.of(failing.value().toString(), first));
        Function<Shrinkable<Workload>, Trial> trialOf =
                each -> trials.computeIfAbsent(each.value().toString(), harness);
        Shrinkable<Workload> smallest = failing;
        for (Optional<Shrinkable<Workload>> next = Optional.of(failing); next.isPresent(); ) {
            Shrinkable<Workload> current = next.get();
            smallest = current;
            next = current.shrink()
                    .takeWhile(any -> inTime.getAsBoolean())
                    .filter(each -> each.compareTo(current) < 0 && !each.value().isEmpty())
                    .filter(each -> !Collections.disjoint(trialOf.apply(each).violated, first.violated))
                    .findFirst();
        }
        return (inTime.getAsBoolean() ? "shrunk to" : "shrunk, until the time ran out, to") + ":\n\n" + smallest.value()
                + "\n" + trialOf.apply(smallest).report;
    }
}
