package dev.chargeonce.inject;

import dev.chargeonce.stack.Node;
import dev.chargeonce.steps.LiveStep;
import dev.chargeonce.wire.Fate;
import java.util.concurrent.CompletionStage;

/** Freezes a process with its step held, so that it wakes to find its lease gone and its message still to arrive. */
final class Pause extends OneSided {

    Pause(ArmedFault armed) {
        super(armed, Side.REQUEST);
    }

    @Override
    CompletionStage<Fate> strike(LiveStep step) {
        Node node = armed.deployment().instance(step.instance()).node();
        return armed.inBackground(() -> {
                    node.pause();
                    armed.hold().begin(step).join().ifPresent(how -> armed.fired(step, "was PAUSED " + how));
                    node.resume();
                })
                .thenApply(resumed -> Fate.PASS);
    }
}
