package dev.chargeonce.technology;

import dev.chargeonce.api.ClockFollower;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A timeout that a server counts in real time. If the run's clock gets there first, the harness does what it would. */
public record ServerTimer(Moment start, Duration length) {
    /** Were both to fire, the second would hit the next request. */
    private static final Duration TOO_CLOSE = Duration.ofMillis(50);

    /** On the run's clock. Negative once it is overdue. */
    public Duration left(Moment now) {
        return length.minusNanos(now.runNanos() - start.runNanos());
    }

    /** Whether it is due, and the server is not about to fire it by itself. */
    public boolean mustBeFired(Moment now) {
        return left(now).compareTo(Duration.ZERO) <= 0
                && now.realSince(start).plus(TOO_CLOSE).compareTo(length) < 0;
    }

    /**
     * Fires the first of one session's timers if it must, and returns the room that they leave.
     *
     * @param timers missing while the session waits for something that only real time can bring
     */
    public static <K> Duration fireFirst(Optional<Map<K, ServerTimer>> timers, Moment now, Consumer<K> fire) {
        if (timers.isEmpty()) {
            return Duration.ZERO;
        }
        Optional<Map.Entry<K, ServerTimer>> first = timers.get().entrySet().stream()
                .min(Comparator.comparing(timer -> timer.getValue().left(now)));
        first.filter(timer -> timer.getValue().mustBeFired(now)).ifPresent(timer -> fire.accept(timer.getKey()));
        return first.map(timer -> timer.getValue().left(now)).orElse(ClockFollower.NO_LIMIT);
    }
}
