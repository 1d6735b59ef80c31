package dev.chargeonce.inject;

import dev.chargeonce.steps.LiveStep;
import dev.chargeonce.wire.Fate;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Sets off a disturbance. At a step, the message waits until the disturbance is in force. */
final class Disturbing extends OneSided {
    private final Disturbance disturbance;

    Disturbing(ArmedFault armed, Side side, Disturbance disturbance) {
        super(armed, side);
        this.disturbance = disturbance;
    }

    @Override
    CompletionStage<Fate> strike(LiveStep step) {
        return begin(armed.aimOf(step), step).thenApply(begun -> Fate.PASS);
    }

    @Override
    public CompletableFuture<?> withoutStep(Aim aim) {
        return begin(aim, null);
    }

    private CompletableFuture<Object> begin(Aim aim, @Nullable LiveStep step) {
        CompletableFuture<Void> begun = new CompletableFuture<>();
        return CompletableFuture.anyOf(
                begun,
                armed.inBackground(() -> disturbance.inflict(aim, description -> {
                    armed.fired(step, description);
                    begun.complete(null);
                })));
    }
}
