package dev.chargeonce.engine.inject;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A fault that is not done to a message: to a link, a server, a consumer group. */
interface StackFault {

    /**
     * Blocks until the fault is over and healed.
     *
     * @param begun to be told, in words, as soon as the fault is in force
     */
    void inflict(Target target, Consumer<String> begun);

    /** What it strikes. Of several equal faults with one victim, one is enough. */
    default String victim(Target target) {
        return target.instance().name();
    }

    /** Inflicts it in the background, and completes once it is in force, or has turned out to strike nothing. */
    default CompletableFuture<?> begin(ArmedFault armed, Target target, Consumer<String> begun) {
        CompletableFuture<Void> inForce = new CompletableFuture<>();
        return CompletableFuture.anyOf(
                inForce,
                armed.inBackground(() -> inflict(target, description -> {
                    begun.accept(description);
                    inForce.complete(null);
                })));
    }
}
