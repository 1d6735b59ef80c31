package dev.chargeonce.links.toxic;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Discards everything, and resets the connection {@code timeout} ms after the first bytes or the close. */
final class ResetPeer implements Toxic {
    private @Nullable Long triggeredNanos;

    @Override
    public void advance(Stage stage) {
        if (triggeredNanos == null && (stage.hasBytes() || stage.senderClosed())) {
            triggeredNanos = stage.nowNanos();
        }
        stage.discard();
        if (triggeredNanos != null
                && stage.waited(triggeredNanos, TimeUnit.MILLISECONDS.toNanos(stage.attribute("timeout")))) {
            stage.reset();
        }
    }

    @Override
    public boolean letsClose(Stage stage) {
        return false;
    }

    // Once bytes are lost, the stream must not carry on.
    @Override
    public void removed(Stage stage) {
        if (triggeredNanos != null) {
            stage.reset();
        }
    }
}
