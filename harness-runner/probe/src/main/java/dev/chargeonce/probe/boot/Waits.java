package dev.chargeonce.probe.boot;

import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import jdk.internal.misc.Unsafe;

/** The timed waits of this JVM, by deadline. Nothing here takes a lock as a wait begins, since locks wait through it. */
final class Waits {
    private static final Set<Wait> PENDING = new ConcurrentSkipListSet<>();
    private static final Object GATE = new Object();
    private static final Thread ALARM = Harness.daemon("chargeonce-alarm", new Alarm());

    private static volatile boolean held;

    /** A wait up to this number began before the last stride, so its native timeout is too long. */
    private static volatile long lastOvertaken;

    private Waits() {}

    static void start() {
        ALARM.start();
    }

    static <W extends Wait> W begin(W wait) {
        PENDING.add(wait);
        return wait;
    }

    /** While the harness decides on a stride, no thread may set to work just because its time has come. */
    static void ended(Wait wait) {
        if (held && Time.nanoTime() - wait.dueNanos >= 0) {
            awaitRelease();
        }
        PENDING.remove(wait);
    }

    private static void awaitRelease() {
        boolean interrupted = false;
        synchronized (GATE) {
            while (held) {
                try {
                    GATE.wait();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    static long lastOvertaken() {
        return lastOvertaken;
    }

    static Set<Wait> pending() {
        return PENDING;
    }

    static boolean isAlarm(Thread thread) {
        return thread == ALARM;
    }

    static void hold() {
        held = true;
    }

    static void moveTo(long skippedNanos) {
        Time.moveTo(skippedNanos);
        lastOvertaken = Wait.lastNumber();
    }

    static void release() {
        synchronized (GATE) {
            held = false;
            GATE.notifyAll();
        }
        Unsafe.getUnsafe().unpark(ALARM);
    }

    /** Wakes the waits that are due, earliest first, and returns the time to the next that it must wake, or 0 for none. */
    @SuppressWarnings("ModifyCollectionInEnhancedForLoop") // The set is a concurrent one.
    private static long wakeThoseDue() {
        long again = 0;
        for (Wait wait : PENDING) {
            if (held) {
                return 0;
            }
            if (wait.number <= lastOvertaken) {
                long left = wait.dueNanos - Time.nanoTime();
                if (left > 0) {
                    return again == 0 ? left : Math.min(left, again);
                }
                if (wait.wake()) {
                    again = Time.NANOS_PER_MILLI;
                } else if (wait instanceof SocketWaits.Select) {
                    // A select that threw has not ended its wait.
                    PENDING.remove(wait);
                }
            }
        }
        return again;
    }

    private static final class Alarm implements Runnable {
        @Override
        public void run() {
            while (true) {
                Unsafe.getUnsafe().park(false, wakeThoseDue());
            }
        }
    }
}
