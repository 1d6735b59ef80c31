package dev.chargeonce.shop.messaging;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/** A thread that looks for work when it is woken, and at an interval in case nobody wakes it. */
public abstract class Poller implements SmartLifecycle {
    private static final Logger log = LoggerFactory.getLogger(Poller.class);
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(10);

    private final String name;
    private final Duration interval;
    private final Semaphore wakeUps = new Semaphore(0);
    private volatile boolean running;
    private @Nullable Thread thread;

    protected Poller(String name, Duration interval) {
        this.name = name;
        this.interval = interval;
    }

    /** Does some work, and says whether there may be more. */
    protected abstract boolean poll() throws InterruptedException;

    protected final void wake() {
        wakeUps.release();
    }

    /** Waits for the interval, or until woken. */
    protected final void pause() throws InterruptedException {
        if (wakeUps.tryAcquire(interval.toMillis(), TimeUnit.MILLISECONDS)) {
            wakeUps.drainPermits();
        }
    }

    @Override
    public void start() {
        running = true;
        thread = new Thread(this::run, name);
        thread.start();
    }

    @Override
    public void stop() {
        running = false;
        wake();
        try {
            requireNonNull(thread).join(STOP_TIMEOUT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    private void run() {
        try {
            while (running) {
                if (!pollSafely()) {
                    pause();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean pollSafely() throws InterruptedException {
        try {
            return poll();
        } catch (RuntimeException e) {
            // Nothing would restart this thread, so no failure may end it.
            log.warn("{} failed and will try again: {}", name, e.toString());
            return false;
        }
    }
}
