package dev.chargeonce.gateway;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.RealClock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Stands still until a test moves it on. Its threads are real, as the gateway's sockets are. */
final class SteppedClock implements Clock {
    private final Clock threads = new RealClock();
    private final Instant start = Instant.now();
    private final Map<CompletableFuture<Void>, Long> timers = new ConcurrentHashMap<>();
    private final AtomicLong nowMs = new AtomicLong();

    private final AtomicInteger running = new AtomicInteger();

    void advance(Duration time) {
        nowMs.addAndGet(time.toMillis());
        fireWhatIsDue();
    }

    private void fireWhatIsDue() {
        List.copyOf(timers.entrySet()).stream()
                .filter(timer -> timer.getValue() <= nowMs())
                .forEach(timer -> timer.getKey().complete(null));
        timers.keySet().removeIf(CompletableFuture::isDone);
    }

    @Override
    public long nowMs() {
        return nowMs.get();
    }

    @Override
    public Instant wallTime() {
        return start.plusMillis(nowMs());
    }

    @Override
    public CompletableFuture<Void> after(Duration delay) {
        var timer = new CompletableFuture<Void>();
        timers.put(timer, nowMs() + delay.toMillis());
        fireWhatIsDue();
        return timer;
    }

    @Override
    public <T> CompletableFuture<T> start(Supplier<T> task) {
        running.incrementAndGet();
        return threads.start(task).whenComplete((result, failure) -> running.decrementAndGet());
    }

    boolean allThreadsEnded() {
        return running.get() == 0;
    }

    @Override
    public <T> T await(CompletableFuture<T> future) {
        return threads.await(future);
    }
}
