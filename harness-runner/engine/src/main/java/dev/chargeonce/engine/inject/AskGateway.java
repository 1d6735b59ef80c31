package dev.chargeonce.engine.inject;

import dev.chargeonce.api.step.GatewayStep;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Has the gateway do something about a message that has passed. {@code request} says whether it did. */
record AskGateway(Predicate<GatewayStep> request, String description) implements StackFault {
    @Override
    public void inflict(Target target, Consumer<String> begun) {
        if (request.test(target.atGateway())) {
            begun.accept(description);
        }
    }
}
