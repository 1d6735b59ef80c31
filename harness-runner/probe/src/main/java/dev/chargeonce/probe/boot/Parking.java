package dev.chargeonce.probe.boot;

import java.util.concurrent.locks.LockSupport;
import jdk.internal.misc.Unsafe;

/** What all of {@code java.util.concurrent} waits with, and so the timers of virtual threads too. */
public final class Parking {
    private Parking() {}

    public static void park(Object unsafe, boolean isEpochMillis, long time) {
        long nanos = isEpochMillis
                ? Time.bounded(time - Time.currentTimeMillis(), Time.NANOS_PER_MILLI)
                : Time.bounded(time, 1);
        if (nanos == 0) {
            // Only a relative time of 0 means no timeout.
            ((Unsafe) unsafe).park(false, isEpochMillis ? -1 : time);
            return;
        }
        Wait wait = Waits.begin(new Parked(nanos));
        try {
            ((Unsafe) unsafe).park(false, nanos);
        } finally {
            wait.end();
        }
    }

    private static final class Parked extends Wait {
        Parked(long nanos) {
            super(nanos);
        }

        @Override
        void interruptNativeWait() {
            LockSupport.unpark(thread);
        }
    }
}
