package dev.chargeonce.engine.stack;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.RunFailure;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Threads for whatever blocks: starting, killing, the client's requests. A task that fails ends the run. */
public final class Background implements AutoCloseable {
    private final Clock clock;
    private final CompletableFuture<Void> failure = new CompletableFuture<>();

    public Background(Clock clock) {
        this.clock = clock;
    }

    public Clock clock() {
        return clock;
    }

    public CompletableFuture<Void> run(Runnable task) {
        return clock.start(() -> {
                    task.run();
                    return true;
                })
                .whenComplete((result, cause) -> {
                    if (cause != null) {
                        fail(cause);
                    }
                })
                .thenAccept(done -> {});
    }

    /** Waits for as long as a plan says that something lasts. */
    public void letPass(Duration length) {
        if (!length.isZero()) {
            clock.await(CompletableFuture.anyOf(failure, clock.after(length)));
        }
    }

    public void fail(Throwable cause) {
        failure.completeExceptionally(cause);
    }

    /** Waits for all of these, but no longer than until any task fails. */
    public void await(Collection<? extends CompletableFuture<?>> tasks) {
        clock.await(
                CompletableFuture.anyOf(failure, CompletableFuture.allOf(tasks.toArray(CompletableFuture<?>[]::new))));
    }

    /** Polls until the condition is true, and says whether it came true in time. */
    public boolean until(Duration interval, Duration limit, BooleanSupplier condition) {
        long deadlineMs = clock.nowMs() + limit.toMillis();
        while (true) {
            if (failure.isDone()) {
                clock.await(failure);
            }
            if (condition.getAsBoolean()) {
                return true;
            }
            if (clock.nowMs() >= deadlineMs) {
                return false;
            }
            clock.await(CompletableFuture.anyOf(failure, clock.pause(interval)));
        }
    }

    /** Every task ends at its next wait. */
    @Override
    public void close() {
        fail(new RunFailure("the stack has been closed"));
    }
}
