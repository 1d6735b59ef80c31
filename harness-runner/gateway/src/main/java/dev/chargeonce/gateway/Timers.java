package dev.chargeonce.gateway;

import dev.chargeonce.api.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the gateway will do later, on the run's clock. */
final class Timers implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Timers.class);

    /** Its task runs with the ledger to itself. */
    final class Timer {
        private final long dueMs;
        private final CompletableFuture<Void> due;
        private volatile boolean running;

        private Timer(Duration delay) {
            dueMs = clock.nowMs() + delay.toMillis();
            due = clock.after(delay);
        }

        void cancel() {
            if (running) {
                return;
            }
            outcomes.remove(this);
            expiries.remove(this);
            due.cancel(false);
        }
    }

    private final Clock clock;
    private final Ledger ledger;
    private final Set<Timer> outcomes = ConcurrentHashMap.newKeySet();
    private final Set<Timer> expiries = ConcurrentHashMap.newKeySet();

    Timers(Clock clock, Ledger ledger) {
        this.clock = clock;
        this.ledger = ledger;
    }

    /** Decides something that the system waits for. Until then, the gateway is not idle. */
    Timer outcome(Duration delay, Runnable task) {
        return set(outcomes, delay, task);
    }

    /** Ends a wait for the customer, which may last a day. */
    Timer expiry(Duration delay, Runnable task) {
        return set(expiries, delay, task);
    }

    private Timer set(Set<Timer> kind, Duration delay, Runnable task) {
        var timer = new Timer(delay);
        kind.add(timer);
        // On a thread of its own, it runs only after the handler that set it has made its reply.
        var unused = timer.due.thenCompose(due -> clock.start(() -> ledger.exclusively(() -> run(kind, timer, task))));
        return timer;
    }

    private boolean run(Set<Timer> kind, Timer timer, Runnable task) {
        boolean stillSet = kind.contains(timer);
        try {
            if (stillSet) {
                timer.running = true;
                task.run();
            }
        } catch (RuntimeException failure) {
            LOG.error("A timer of the gateway failed", failure);
        }
        // Only now, so that the gateway never seems idle before the task has sent its webhooks.
        kind.remove(timer);
        return stillSet;
    }

    static void cancel(@Nullable Timer timer) {
        if (timer != null) {
            timer.cancel();
        }
    }

    boolean allDecided() {
        return outcomes.isEmpty();
    }

    Optional<Duration> untilNextExpiry() {
        return expiries.stream()
                .map(timer -> Duration.ofMillis(Math.max(0, timer.dueMs - clock.nowMs())))
                .min(Comparator.naturalOrder());
    }

    @Override
    public void close() {
        outcomes.forEach(Timer::cancel);
        expiries.forEach(Timer::cancel);
    }
}
