package dev.chargeonce.inject;

import dev.chargeonce.steps.LiveStep;
import dev.chargeonce.wire.Fate;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Holds a step until other keys have reached theirs, so that one blow to the process serves them all. */
abstract class ProcessStrike extends OneSided {
    private volatile @Nullable CompletableFuture<Fate> released;

    ProcessStrike(ArmedFault armed, Side side) {
        super(armed, side);
    }

    /** Completes once this step is ready for the blow, or with nothing if it never will be. */
    abstract CompletableFuture<Optional<String>> ready(LiveStep step);

    /** Strikes the process for all who have gathered, releases their steps, and returns once the process is back. */
    abstract void land(Gathering gathering);

    // A retry that got through while the blow was pending would undo the case, so it waits with the first attempt.
    @Override
    final synchronized CompletionStage<Fate> strike(LiveStep step) {
        CompletableFuture<Fate> fate = released;
        if (fate == null) {
            fate = armed.gatherings()
                    .join(
                            new Gathering.Member(
                                    armed,
                                    step,
                                    side,
                                    ready(step),
                                    armed.deployment().recorder().nowMs()),
                            this::land);
            released = fate;
        }
        return fate;
    }

    final boolean isHolding() {
        return released != null;
    }

    @Override
    public final boolean isOver() {
        CompletableFuture<Fate> fate = released;
        return fate == null ? armed.gatherings().isSpentOn(armed.service(), armed.fault()) : fate.isDone();
    }
}
