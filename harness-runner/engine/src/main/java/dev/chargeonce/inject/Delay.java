package dev.chargeonce.inject;

import dev.chargeonce.history.Labels;
import dev.chargeonce.steps.LiveStep;
import dev.chargeonce.wire.Fate;
import java.util.concurrent.CompletionStage;

/** Holds a request or its reply, then lets it go on, even if the caller has gone. */
final class Delay extends OneSided {

    Delay(ArmedFault armed, Side side) {
        super(armed, side);
    }

    @Override
    CompletionStage<Fate> strike(LiveStep step) {
        return armed.busyWith(armed.hold().begin(step).thenApply(ending -> {
            ending.ifPresent(how -> armed.fired(step, Labels.of(side) + " was HELD " + how));
            return Fate.PASS;
        }));
    }
}
