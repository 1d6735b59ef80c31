package dev.chargeonce.technology;

import java.time.Duration;

/** One reading of the machine's clock and of the run's, as {@link System#nanoTime} counts. */
public record Moment(long realNanos, long runNanos) {
    public Duration realSince(Moment earlier) {
        return Duration.ofNanos(realNanos - earlier.realNanos);
    }
}
