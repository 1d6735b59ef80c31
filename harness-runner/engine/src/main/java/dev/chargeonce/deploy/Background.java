package dev.chargeonce.deploy;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;

/** Threads for whatever blocks: starting, killing, the client's requests. A task that fails ends the run. */
public final class Background implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "chargeonce");
        thread.setDaemon(true);
        return thread;
    });
    private final CompletableFuture<Void> failure = new CompletableFuture<>();

    public CompletableFuture<Void> run(Runnable task) {
        return call(() -> {
                    task.run();
                    return true;
                })
                .thenAccept(done -> {});
    }

    public <T> CompletableFuture<T> call(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, threads).whenComplete((result, cause) -> {
            if (cause != null) {
                fail(cause);
            }
        });
    }

    /** Waits for as long as a plan says that something lasts. */
    public void letPass(Duration length) {
        if (!length.isZero()) {
            await(List.of(new CompletableFuture<Boolean>()
                    .completeOnTimeout(true, length.toMillis(), TimeUnit.MILLISECONDS)));
        }
    }

    public void fail(Throwable cause) {
        failure.completeExceptionally(cause);
    }

    /** Waits for all of these, but no longer than until any task fails. */
    public void await(Collection<? extends CompletableFuture<?>> tasks) {
        join(CompletableFuture.anyOf(failure, CompletableFuture.allOf(tasks.toArray(CompletableFuture<?>[]::new))));
    }

    /** Throws what the first failed task threw. */
    public void rethrowFailure() {
        if (failure.isDone()) {
            join(failure);
        }
    }

    /** Polls until the condition is true, and says whether it came true in time. */
    public boolean until(Duration interval, Duration limit, BooleanSupplier condition) {
        try {
            Awaitility.await()
                    .pollInSameThread()
                    .dontCatchUncaughtExceptions()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(interval)
                    .atMost(limit)
                    .until(() -> {
                        rethrowFailure();
                        return condition.getAsBoolean();
                    });
            return true;
        } catch (ConditionTimeoutException e) {
            return false;
        }
    }

    private static void join(CompletableFuture<?> task) {
        try {
            task.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public void close() {
        fail(new RunFailure("the stack has been closed"));
        threads.shutdownNow();
    }
}
