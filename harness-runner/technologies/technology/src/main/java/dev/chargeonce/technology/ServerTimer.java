package dev.chargeonce.technology;

import java.time.Duration;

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
}
