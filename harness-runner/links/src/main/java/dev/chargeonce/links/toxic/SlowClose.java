package dev.chargeonce.links.toxic;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Passes the bytes at once, and the close after {@code delay} ms. */
final class SlowClose implements Toxic {
    private @Nullable Long closedNanos;

    @Override
    public void advance(Stage stage) {
        stage.passAll();
    }

    @Override
    public boolean letsClose(Stage stage) {
        if (closedNanos == null) {
            closedNanos = stage.nowNanos();
        }
        return stage.waited(closedNanos, TimeUnit.MILLISECONDS.toNanos(stage.attribute("delay")));
    }
}
