package dev.chargeonce.runtime.time;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.RealClock;
import java.time.Duration;
import java.util.Comparator;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** The machine's time, plus what a {@link Skipper} has skipped. The thread that makes it is one of the run's. */
public final class SkippingClock implements Clock {
    /** Heartbeats and leases outlast a stride of this length. */
    private static final long SHORT_STRIDE_NANOS = Duration.ofSeconds(2).toNanos();

    /** Longer ones are felt as a pause of the whole system, so they wait until the usual timeouts have run out. */
    private static final long LONG_STRIDES_AFTER_NANOS = Duration.ofMinutes(3).toNanos();

    /** Until then they grow so slowly that a renewal is hardly late for its lease. */
    private static final int STRIDES_IN_AN_EARLY_QUIET = 12;

    /** While a step is tried again and again, strides grow this slowly, so that an outage of hours has a hundred tries. */
    private static final int STRIDES_IN_THE_QUIET_OF_A_RETRY = 40;

    private static final long LONGEST_STRIDE_NANOS = Duration.ofHours(2).toNanos();
    private static final long LEAST_STRIDE_NANOS = Duration.ofMillis(50).toNanos();

    private record Timer(long dueNanos, long number, boolean isPause, CompletableFuture<Void> fired) {}

    /** How long the system has done nothing new, and how late a poll may therefore be. */
    record Quiet(long nanos, long strideNanos) {}

    private final Clock threads = new RealClock();
    private final long startNanos = System.nanoTime();
    private final ThreadLocal<Boolean> isOfRun = ThreadLocal.withInitial(() -> false);
    private final AtomicInteger working = new AtomicInteger(1);

    private final TreeSet<Timer> timers =
            new TreeSet<>(Comparator.comparingLong(Timer::dueNanos).thenComparingLong(Timer::number));
    private long timersMade;
    private boolean held;
    private volatile boolean skipping;
    private volatile long skippedNanos;
    private volatile long progressNanos;
    private volatile long retryNanos;

    public SkippingClock() {
        isOfRun.set(true);
        Thread thread = new Thread(this::fireTimers, "run-timers");
        thread.setDaemon(true);
        thread.start();
    }

    private long nowNanos() {
        return System.nanoTime() - startNanos + skippedNanos;
    }

    @Override
    public long nowMs() {
        return TimeUnit.NANOSECONDS.toMillis(nowNanos());
    }

    @Override
    public long realMs() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    }

    @Override
    public boolean skipsTime() {
        return skipping;
    }

    void setSkipping(boolean now) {
        skipping = now;
    }

    @Override
    public Duration skipped() {
        return Duration.ofNanos(skippedNanos);
    }

    @Override
    public CompletableFuture<Void> after(Duration delay) {
        return add(delay, false);
    }

    @Override
    public CompletableFuture<Void> pause(Duration gap) {
        return add(gap, true);
    }

    @Override
    public void noteProgress() {
        boolean pausesWereStretched = stretchOfPausesNanos() > 0;
        progressNanos = nowNanos();
        if (pausesWereStretched) {
            wakeTimers();
        }
    }

    @Override
    public void noteRetry() {
        retryNanos = nowNanos();
    }

    @Override
    public <T> CompletableFuture<T> start(Supplier<T> task) {
        noteProgress();
        return threads.start(() -> {
            isOfRun.set(true);
            working.incrementAndGet();
            try {
                return task.get();
            } finally {
                working.decrementAndGet();
            }
        });
    }

    @Override
    public <T> T await(CompletableFuture<T> future) {
        int share = isOfRun.get() ? 1 : 0;
        working.addAndGet(-share);
        try {
            return Clock.resultOf(future);
        } finally {
            working.addAndGet(share);
        }
    }

    private synchronized CompletableFuture<Void> add(Duration delay, boolean isPause) {
        Timer timer = new Timer(nowNanos() + delay.toNanos(), timersMade++, isPause, new CompletableFuture<>());
        timers.add(timer);
        if (!isPause || timers.first().equals(timer)) {
            notifyAll();
        }
        var unused = timer.fired.whenComplete((result, cancelled) -> remove(timer));
        return timer.fired;
    }

    private synchronized void remove(Timer timer) {
        timers.remove(timer);
    }

    private void fireTimers() {
        try {
            while (true) {
                Timer timer = nextDue();
                if (!timer.isPause) {
                    noteProgress();
                }
                timer.fired.complete(null);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized Timer nextDue() throws InterruptedException {
        while (held || !anyIsDue()) {
            if (held || timers.isEmpty()) {
                wait();
            } else {
                TimeUnit.NANOSECONDS.timedWait(this, firesAt(next()) - nowNanos());
            }
        }
        Timer due = next();
        timers.remove(due);
        return due;
    }

    synchronized boolean anyIsDue() {
        return !timers.isEmpty() && firesAt(next()) <= nowNanos();
    }

    /** A deadline does not wait behind a pause that is stretched. */
    private Timer next() {
        Timer first = timers.first();
        long firstFiresAt = firesAt(first);
        return timers.stream()
                .takeWhile(timer -> timer.dueNanos <= firstFiresAt)
                .filter(timer -> !timer.isPause)
                .findFirst()
                .orElse(first);
    }

    private long firesAt(Timer timer) {
        return timer.dueNanos + (timer.isPause ? stretchOfPausesNanos() : 0);
    }

    /**
     * The looks and retries of many customers can fill the time between them, and the stack is then never idle. So in a
     * quiet they are late on purpose, by less than a stride would make them.
     */
    private long stretchOfPausesNanos() {
        long stride = Math.min(SHORT_STRIDE_NANOS, quiet().strideNanos);
        return skipping && stride > LEAST_STRIDE_NANOS ? stride / 2 : 0;
    }

    private synchronized void wakeTimers() {
        notifyAll();
    }

    /** A thread of the run that is not in {@link #await} waits, if at all, for what only real time can bring. */
    boolean allThreadsWait() {
        return working.get() == 0;
    }

    Quiet quiet() {
        long nanos = nowNanos() - progressNanos;
        long stride = nanos < LONG_STRIDES_AFTER_NANOS
                ? Math.max(Math.min(SHORT_STRIDE_NANOS, nanos / 4), nanos / STRIDES_IN_AN_EARLY_QUIET)
                : Math.min(LONGEST_STRIDE_NANOS, nanos / 3);
        long forRetries = Math.max(nanos / STRIDES_IN_THE_QUIET_OF_A_RETRY, (nowNanos() - retryNanos) / 3);
        return new Quiet(nanos, Math.min(stride, Math.max(SHORT_STRIDE_NANOS, forRetries)));
    }

    /** How far the clock may be moved, by its own timers. */
    synchronized long roomNanos(Quiet quiet) {
        long now = nowNanos();
        long lateness = Math.max(LEAST_STRIDE_NANOS, quiet.strideNanos);
        long room = LONGEST_STRIDE_NANOS;
        for (Timer timer : timers) {
            room = Math.min(room, timer.dueNanos - now + (timer.isPause ? lateness : 0));
            if (!timer.isPause) {
                break;
            }
        }
        return Math.max(0, room);
    }

    /** No timer fires until {@link #release}. */
    synchronized void hold() {
        held = true;
    }

    void moveTo(Duration skipped) {
        skippedNanos = skipped.toNanos();
    }

    synchronized void release() {
        held = false;
        notifyAll();
    }
}
