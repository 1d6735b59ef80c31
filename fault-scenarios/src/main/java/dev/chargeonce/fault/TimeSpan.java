package dev.chargeonce.fault;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A duration. If it is one of the system's timers it keeps that name, so that a replay file follows a changed timer. */
public record TimeSpan(Duration length, @Nullable String timer) {
    public static final TimeSpan ZERO = of(Duration.ZERO);

    /** The timer for an outage that lasts for most of a day where time is skipped, and for {@code longOutage} elsewhere. */
    public static final String HOURS = "hours";

    public static TimeSpan of(Duration length) {
        return new TimeSpan(length, null);
    }

    public static TimeSpan ofMillis(long millis) {
        return of(Duration.ofMillis(millis));
    }

    public boolean isHours() {
        return HOURS.equals(timer);
    }

    /** As a scenario file has it. */
    @Override
    public String toString() {
        if (timer != null) {
            return timer;
        }
        return length.equals(Duration.ofMillis(length.toMillis())) ? length.toMillis() + "ms" : length.toString();
    }
}
