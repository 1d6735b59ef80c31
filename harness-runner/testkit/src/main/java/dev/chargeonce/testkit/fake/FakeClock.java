package dev.chargeonce.testkit.fake;

import dev.chargeonce.api.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Time that passes only when every thread waits, and then jumps to the next deadline. The threads take turns, one at a
 * time, so a test goes the same way on each run. The one that makes the clock has the first turn.
 */
public final class FakeClock implements Clock {
    private static final Executor THREADS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "fake-clock");
        thread.setDaemon(true);
        return thread;
    });

    private static final long STRIDES_AFTER_MS = 60_000;

    private record Timer(long atMs, long number, CompletableFuture<Void> fired) {}

    // Only the thread whose turn it is touches these.
    private final Queue<Timer> timers =
            new PriorityQueue<>(Comparator.comparingLong(Timer::atMs).thenComparingLong(Timer::number));
    private final Queue<Runnable> turns = new ArrayDeque<>();
    private long timersMade;
    private long progressMs;
    private volatile long nowMs;

    @Override
    public long nowMs() {
        return nowMs;
    }

    @Override
    public boolean skipsTime() {
        return true;
    }

    @Override
    public CompletableFuture<Void> after(Duration delay) {
        Timer timer = new Timer(nowMs + delay.toMillis(), timersMade++, new CompletableFuture<>());
        timers.add(timer);
        return timer.fired;
    }

    /** Strides once the system has long been quiet, or a day would take millions of turns. */
    @Override
    public CompletableFuture<Void> pause(Duration gap) {
        long quietMs = nowMs - progressMs;
        return after(quietMs < STRIDES_AFTER_MS ? gap : Duration.ofMillis(Math.max(gap.toMillis(), quietMs / 8)));
    }

    @Override
    public void noteProgress() {
        progressMs = nowMs;
    }

    @Override
    public <T> CompletableFuture<T> start(Supplier<T> task) {
        noteProgress();
        return CompletableFuture.supplyAsync(
                task,
                work -> turns.add(() -> THREADS.execute(() -> {
                    work.run();
                    passTurn();
                })));
    }

    @Override
    public <T> T await(CompletableFuture<T> future) {
        if (!future.isDone()) {
            Semaphore turn = new Semaphore(0);
            var unused = future.whenComplete((result, failure) -> turns.add(turn::release));
            passTurn();
            turn.acquireUninterruptibly();
        }
        return Clock.resultOf(future);
    }

    private void passTurn() {
        while (turns.isEmpty()) {
            if (timers.isEmpty()) {
                throw new IllegalStateException("every thread waits, and no timer is left to wake one");
            }
            Timer next = timers.remove();
            if (!next.fired.isDone()) {
                nowMs = next.atMs;
                next.fired.complete(null);
            }
        }
        turns.remove().run();
    }
}
