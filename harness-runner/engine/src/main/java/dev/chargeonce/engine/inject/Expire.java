package dev.chargeonce.engine.inject;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.api.Unreachable;
import dev.chargeonce.api.step.Fate;
import dev.chargeonce.api.store.Store;
import dev.chargeonce.engine.steps.LiveStep;
import dev.chargeonce.fault.Side;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;

/** Ends the life of the keys that a command has just given one, before its sender hears that it is done. */
final class Expire extends OneSided {
    Expire(ArmedFault armed) {
        super(armed, Side.REPLY);
        // A rival that came while the keys were still there has not had its turn.
        armed.hold().countStepsFrom(Long.MAX_VALUE);
    }

    @Override
    CompletionStage<Fate> strike(LiveStep step) {
        List<String> keys = step.message().expiringKeys();
        if (keys.isEmpty()) {
            return completedFuture(Fate.PASS);
        }
        Store store =
                armed.stack().servers().store(requireNonNull(step.server()).name());
        AtomicInteger removed = new AtomicInteger();
        return armed.busyWith(armed.inBackground(() -> removed.set(expire(store, keys)))
                .thenCompose(done -> holdAfter(removed.get(), step))
                .thenApply(ended -> Fate.PASS));
    }

    private static int expire(Store store, List<String> keys) {
        try {
            return store.expire(keys).size();
        } catch (Unreachable e) {
            // Another fault has taken the server down.
            return 0;
        }
    }

    /** It has fired only if a key went, and what its hold waits for came. */
    private CompletableFuture<Void> holdAfter(int removed, LiveStep step) {
        if (removed == 0) {
            return completedFuture(null);
        }
        String expiry = (removed == 1 ? "its key" : removed + " keys") + " EXPIRED early";
        armed.hold().countStepsFrom(armed.stack().nowMs());
        return armed.hold()
                .begin(step)
                .thenAccept(ending -> ending.ifPresent(
                        how -> armed.fired(step, how.isEmpty() ? expiry : expiry + ", and the reply was HELD " + how)));
    }
}
