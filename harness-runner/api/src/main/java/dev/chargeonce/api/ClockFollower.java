package dev.chargeonce.api;

import java.time.Duration;
import java.util.Optional;

/**
 * A part of a stack that keeps time by itself, and must be told when the run skips some. Calls come one at a time, some
 * hundred times a second, so they must be cheap.
 */
public interface ClockFollower {
    /** Further than any clock is moved at once. */
    Duration NO_LIMIT = Duration.ofDays(365);

    /**
     * How far the clock may be moved now: up to a deadline of its own, and not at all while it waits for something that
     * only real time can bring. It is asked once no thread of the stack can run.
     */
    Duration room();

    /**
     * From now on its time is the machine's plus this, which never shrinks. Timers that are due by then fire. It is also
     * called after each start of a server, with all that the run has skipped so far.
     */
    void moveTo(Duration skipped);

    /** Why the run must keep to real time from now on, as a clause such as "orders-db has pg_cron". */
    default Optional<String> whyRealTime() {
        return Optional.empty();
    }
}
