package dev.chargeonce.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.sessions.JqwikSession;

/** Seeded draws from jqwik's generators. Each purpose has its own stream, so one does not shift another. */
public final class Dice {
    private static final int SIZE = 1_000;

    private final Random random;

    public Dice(long seed, String purpose) {
        random = new Random(new SplittableRandom(seed * 31 + purpose.hashCode()).nextLong());
    }

    public <T> T pick(List<T> choices) {
        return draw(() -> Arbitraries.of(choices));
    }

    public synchronized <T> T draw(Supplier<Arbitrary<T>> arbitrary) {
        List<T> drawn = new ArrayList<>();
        Runnable generate =
                () -> drawn.add(arbitrary.get().generator(SIZE).next(random).value());
        if (JqwikSession.isActive()) {
            generate.run();
        } else {
            JqwikSession.run(generate::run);
        }
        return drawn.get(0);
    }
}
