package dev.chargeonce.probe.boot;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * {@code Object.wait} and {@code Thread.sleep}. A thread is woken by an interrupt that it never sees: a notification
 * would need the monitor, and would wake others before their time.
 */
public final class MonitorWaits {
    private static final int MOST_EXTRA_NANOS = 999_999;

    private MonitorWaits() {}

    @SuppressWarnings("WaitNotInLoop") // It stands in for the caller's own call.
    public static void await(Object monitor, long millis) throws InterruptedException {
        if (millis <= 0) {
            monitor.wait(millis);
            return;
        }
        OnMonitor wait = Waits.begin(new OnMonitor(Time.bounded(millis, Time.NANOS_PER_MILLI)));
        boolean interrupted = false;
        try {
            monitor.wait(millis);
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            if (wait.stopWaking()) {
                boolean unused = Thread.interrupted();
                if (wait.interruptedByOthers && !interrupted) {
                    Thread.currentThread().interrupt();
                }
                interrupted &= wait.interruptedByOthers;
            }
            // Only now, as it may wait too, and would then take the probe's own interrupt for a true one.
            Waits.ended(wait);
        }
        if (interrupted) {
            throw new InterruptedException();
        }
    }

    public static void await(Object monitor, long millis, int nanos) throws InterruptedException {
        if (millis < 0 || nanos < 0 || nanos > MOST_EXTRA_NANOS) {
            throw new IllegalArgumentException("timeout value out of range");
        }
        await(monitor, nanos > 0 && millis < Long.MAX_VALUE ? millis + 1 : millis);
    }

    public static void sleepMillis(long millis) throws InterruptedException {
        if (millis < 0) {
            throw new IllegalArgumentException("timeout value is negative");
        }
        sleepNanos(Time.bounded(millis, Time.NANOS_PER_MILLI));
    }

    public static void sleepNanos(long nanos) throws InterruptedException {
        long left = Time.bounded(nanos, 1);
        long due = Time.nanoTime() + left;
        Object monitor = new Object();
        try {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            synchronized (monitor) {
                for (; left > 0; left = due - Time.nanoTime()) {
                    await(monitor, (left + MOST_EXTRA_NANOS) / Time.NANOS_PER_MILLI);
                }
            }
        } catch (InterruptedException e) {
            throw new InterruptedException("sleep interrupted");
        }
    }

    /** A true interrupt must not be taken for the probe's, should both come at once. */
    public static void interrupting(Thread thread) {
        if (!Waits.isAlarm(Thread.currentThread())) {
            for (Wait wait : Waits.pending()) {
                if (wait.thread == thread && wait instanceof OnMonitor onMonitor) {
                    onMonitor.interruptedByOthers = true;
                }
            }
        }
    }

    private static final class OnMonitor extends Wait {
        volatile boolean interruptedByOthers = Thread.currentThread().isInterrupted();

        OnMonitor(long nanos) {
            super(nanos);
        }

        @Override
        void interruptNativeWait() {
            if (thread.getClass().getClassLoader() == null) {
                thread.interrupt();
                return;
            }
            // A subclass may override the method, to close its sockets, say.
            try {
                MethodHandles.privateLookupIn(Thread.class, MethodHandles.lookup())
                        .findSpecial(Thread.class, "interrupt", MethodType.methodType(void.class), Thread.class)
                        .invokeExact(thread);
            } catch (Throwable e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
