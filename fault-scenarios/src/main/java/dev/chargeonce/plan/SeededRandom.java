package dev.chargeonce.plan;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.sessions.JqwikSession;

/** Seeded draws from jqwik's generators. Each purpose has its own stream, so one does not shift another. */
public final class SeededRandom {
    private static final int SIZE = 1_000;

    /** A jqwik session belongs to a thread, and cannot be opened on one that is running a jqwik test. */
    private static final Executor SESSION = Executors.newSingleThreadExecutor(work -> {
        Thread thread = new Thread(() -> JqwikSession.run(work::run), "seeded-random");
        thread.setDaemon(true);
        return thread;
    });

    private final Random source;

    public SeededRandom(long seed, String purpose) {
        source = new Random(new SplittableRandom(seed * 31 + purpose.hashCode()).nextLong());
    }

    public <T> T pick(List<T> choices) {
        return draw(() -> Arbitraries.of(choices));
    }

    /** Both ends included, and no value more likely than another. */
    public int between(int least, int most) {
        return draw(() -> Arbitraries.integers().between(least, most).withDistribution(RandomDistribution.uniform()));
    }

    public <T> T draw(Supplier<Arbitrary<T>> arbitrary) {
        return inSession(() -> arbitrary.get().generator(SIZE).next(source).value());
    }

    /** It can be read and shrunk only {@link #inSession}. */
    public <T> Shrinkable<T> drawShrinkable(Supplier<Arbitrary<T>> arbitrary) {
        return inSession(() -> arbitrary.get().generator(SIZE).next(source));
    }

    public static <T> T inSession(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, SESSION).join();
    }
}
