package dev.chargeonce.api;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/**
 * The one source of time and of waiting in a run. Threads start and wait through it too, so that a clock can know when
 * all of them are idle, and skip to the next deadline.
 */
public interface Clock {
    /** Since the clock was made. It never goes back. */
    long nowMs();

    /** How much of {@link #nowMs} never passed on the machine. */
    default Duration skipped() {
        return Duration.ZERO;
    }

    /** Whether idle time is being skipped, so that a wait of hours is cheap. */
    default boolean skipsTime() {
        return false;
    }

    /** Real time since the clock was made, which is what a user's budget counts. */
    default long realMs() {
        return nowMs() - skipped().toMillis();
    }

    /** The date and time as the system under test has it. */
    default Instant wallTime() {
        return Instant.now().plus(skipped());
    }

    /** Completes once this much time has passed. What follows it must not block. */
    CompletableFuture<Void> after(Duration delay);

    /** The gap between two looks at something. It is no deadline, so a clock that skips time may stride past it. */
    default CompletableFuture<Void> pause(Duration gap) {
        return after(gap);
    }

    /** The system has done something new, so its polls may have work again. */
    default void noteProgress() {}

    /** The system has tried a step again. It may be counting its tries, so it must get enough of them. */
    default void noteRetry() {}

    /** Runs a task that may block on a thread of its own. */
    <T> CompletableFuture<T> start(Supplier<T> task);

    /** Blocks until the future completes, and returns its result or throws what failed it. */
    <T> T await(CompletableFuture<T> future);

    /** Completes the future with this value after the delay, unless something else has by then. */
    default <T> CompletableFuture<T> completeAfter(Duration delay, CompletableFuture<T> future, T value) {
        CompletableFuture<Void> timer = after(delay);
        var unusedExpiry = timer.thenRun(() -> future.complete(value));
        var unusedCancelling = future.whenComplete((result, failure) -> timer.cancel(false));
        return future;
    }

    /** Blocks where no clock can see it, so it is for clocks themselves, and for what only real time can bring. */
    static <T> T resultOf(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
