package dev.chargeonce.engine.inject;

import dev.chargeonce.api.step.Fate;
import dev.chargeonce.engine.steps.LiveStep;
import dev.chargeonce.fault.Side;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Sets off a fault of the stack. At a step, the message waits until the fault is in force. */
final class StackFaultStrike extends OneSided {
    private final StackFault stackFault;

    StackFaultStrike(ArmedFault armed, Side side, StackFault stackFault) {
        super(armed, side);
        this.stackFault = stackFault;
    }

    @Override
    CompletionStage<Fate> strike(LiveStep step) {
        return armed.sharedOutages()
                .map(shared -> shared.join(armed, step, stackFault))
                .orElseGet(() -> begin(armed.targetOf(step), step).thenApply(begun -> Fate.PASS));
    }

    @Override
    public CompletableFuture<?> withoutStep(Target target) {
        return begin(target, null);
    }

    private CompletableFuture<?> begin(Target target, @Nullable LiveStep step) {
        return stackFault.begin(armed, target, description -> armed.fired(step, description));
    }
}
