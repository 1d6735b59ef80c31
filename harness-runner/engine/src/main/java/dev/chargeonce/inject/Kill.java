package dev.chargeonce.inject;

import dev.chargeonce.steps.LiveStep;
import dev.chargeonce.wire.Fate;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Holds a request or its reply, and has the process killed before the message is dropped. */
final class Kill extends OneSided {
    private volatile @Nullable CompletableFuture<Fate> dropped;

    Kill(ArmedFault armed, Side side) {
        super(armed, side);
    }

    // A retry that got through while the kill was pending would undo the case, so it waits with the first attempt.
    @Override
    synchronized CompletionStage<Fate> strike(LiveStep step) {
        CompletableFuture<Fate> fate = dropped;
        if (fate == null) {
            fate = armed.kills()
                    .join(new Gathering.Member(
                            armed,
                            step,
                            side,
                            armed.hold().begin(step),
                            armed.deployment().recorder().nowMs()));
            dropped = fate;
        }
        return fate;
    }

    boolean isHolding() {
        return dropped != null;
    }

    @Override
    public boolean isOver() {
        CompletableFuture<Fate> fate = dropped;
        return fate == null ? armed.kills().isSpentOn(armed.service()) : fate.isDone();
    }
}
