package dev.chargeonce.links.toxic;

import java.util.concurrent.TimeUnit;

/** Limits the stream to {@code rate} KB/s, which is bytes per millisecond. A rate of 0 is no limit. */
final class Bandwidth implements Toxic {
    private static final long PIECE_MILLIS = 100;

    /** Counted from the start of the stage. */
    private long busyUntilNanos;

    @Override
    public void advance(Stage stage) {
        long rate = Math.min(stage.attribute("rate"), Integer.MAX_VALUE);
        if (rate == 0) {
            stage.passAll();
            return;
        }
        while (stage.hasBytes()) {
            long bytes = Math.min(stage.firstSize(), rate * PIECE_MILLIS);
            long costNanos = TimeUnit.MILLISECONDS.toNanos(bytes) / rate;
            // Idle time earns no credit.
            long startNanos = Math.max(busyUntilNanos, stage.firstArrivalNanos() - stage.startedNanos());
            if (!stage.waited(stage.startedNanos() + startNanos, costNanos)) {
                return;
            }
            busyUntilNanos = startNanos + costNanos;
            stage.pass(bytes);
        }
    }
}
