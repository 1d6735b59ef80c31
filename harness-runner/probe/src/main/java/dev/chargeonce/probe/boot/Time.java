package dev.chargeonce.probe.boot;

import jdk.internal.misc.VM;
import jdk.internal.perf.Perf;

/** The JVM's clocks: the machine's, plus what the run has skipped. */
public final class Time {
    static final long NANOS_PER_MILLI = 1_000_000;

    /** Counts nanoseconds on the same source as the native method that it stands in for. */
    private static final Perf COUNTER = Perf.getPerf();

    private static final long COUNTER_START = System.nanoTime() - COUNTER.highResCounter();
    private static final long FIRST_SECOND = System.currentTimeMillis() / 1_000;

    /** What was skipped before this JVM began moves only its wall clock. The monotonic one starts as the machine's. */
    private static volatile long skippedBeforeNanos;

    private static volatile long skippedNanos;
    private static volatile long skewNanos;
    private static volatile long lastStrideNanos;
    private static volatile long lastStrideEnd;

    private Time() {}

    public static long nanoTime() {
        return realNanos() + skippedNanos;
    }

    public static long currentTimeMillis() {
        return FIRST_SECOND * 1_000 + Math.floorDiv(nanosSince(FIRST_SECOND), NANOS_PER_MILLI);
    }

    /** As the JDK's own, it gives -1 if that second is too far away. */
    public static long nanosSince(long epochSecond) {
        long real = VM.getNanoTimeAdjustment(epochSecond);
        return real == -1 ? real : real + skippedBeforeNanos + skippedNanos + skewNanos;
    }

    public static long realNanosInPlaceOf(Object clock) {
        return realNanos();
    }

    /** A task with a fixed rate runs once for a stride that passed several of its turns, and does not catch up. */
    public static long nextRun(long due, long period) {
        long behind = lastStrideEnd - due;
        return period > 0 && period < lastStrideNanos && behind >= 0 ? due + (behind / period + 1) * period : due;
    }

    static long realNanos() {
        return COUNTER_START + COUNTER.highResCounter();
    }

    static void beginAt(long skippedInAll) {
        skippedBeforeNanos = skippedInAll;
    }

    static void moveTo(long skippedInAll) {
        long skipped = skippedInAll - skippedBeforeNanos;
        lastStrideNanos = skipped - skippedNanos;
        skippedNanos = skipped;
        lastStrideEnd = nanoTime();
    }

    static void skew(long nanos) {
        skewNanos = nanos;
    }

    /** Cuts a length down so that it can be added to the time. It is then still decades. */
    static long bounded(long length, long nanosPerUnit) {
        return Math.max(0, Math.min(length, (Long.MAX_VALUE >> 3) / nanosPerUnit)) * nanosPerUnit;
    }
}
