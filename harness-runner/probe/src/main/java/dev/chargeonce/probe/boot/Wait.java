package dev.chargeonce.probe.boot;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A thread's wait with a timeout. It waits in real time, and is woken early if the clock is moved up to its deadline. */
abstract class Wait extends Deadline implements Comparable<Wait> {
    private static final AtomicLong NUMBERS = new AtomicLong();
    private static final long LONG_OVERDUE_NANOS = 20 * Time.NANOS_PER_MILLI;
    private static final int WAITING = 0;
    private static final int BEING_WOKEN = 1;
    private static final int WOKEN = 2;
    private static final int OVER = 3;

    final Thread thread = Thread.currentThread();
    final long number = NUMBERS.incrementAndGet();
    private final AtomicInteger state = new AtomicInteger(WAITING);

    Wait(long lengthNanos) {
        super(lengthNanos);
    }

    /** Makes the thread's native wait return, and does not block. */
    abstract void interruptNativeWait();

    /** A signal that comes just before the native wait is lost, so it may be sent again. */
    boolean mayBeWokenAgain() {
        return false;
    }

    /** Returns whether it may need another try. */
    final boolean wake() {
        if (state.compareAndSet(WAITING, BEING_WOKEN)
                || (mayBeWokenAgain() && state.compareAndSet(WOKEN, BEING_WOKEN))) {
            try {
                interruptNativeWait();
            } finally {
                state.set(WOKEN);
            }
        }
        return mayBeWokenAgain();
    }

    /** Returns whether the probe woke the thread. */
    final boolean end() {
        boolean wasWoken = stopWaking();
        Waits.ended(this);
        return wasWoken;
    }

    /** The first half of {@link #end}. No waking comes after this. */
    @SuppressWarnings("ThreadPriorityCheck") // The waker needs only a moment, and no lock may be taken here.
    final boolean stopWaking() {
        int last = state.get();
        while (last == BEING_WOKEN || !state.compareAndSet(last, OVER)) {
            Thread.yield();
            last = state.get();
        }
        return last == WOKEN;
    }

    /**
     * False once time can do no more for it: it waits to get its monitor back, say. That is certain only while the thread
     * cannot run.
     */
    final boolean needsTime(long now) {
        boolean ranOutByItself = number > Waits.lastOvertaken() && now - dueNanos > LONG_OVERDUE_NANOS;
        return !ranOutByItself && (state.get() != WOKEN || mayBeWokenAgain());
    }

    static long lastNumber() {
        return NUMBERS.get();
    }

    @Override
    final String owner() {
        StringBuilder letters = new StringBuilder();
        for (char each : thread.getName().toCharArray()) {
            if (each > '9') {
                letters.append(each);
            }
        }
        return letters.toString();
    }

    @Override
    public final int compareTo(Wait other) {
        return dueNanos == other.dueNanos ? Long.compare(number, other.number) : Long.signum(dueNanos - other.dueNanos);
    }
}
