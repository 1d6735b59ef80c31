package dev.chargeonce.inject;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.gateway.Gateway;
import java.util.function.Consumer;

/** Makes the gateway answer refunds as pending, and finish them later with a webhook, until the round has settled. */
record PendRefund(ArmedFault armed) implements Disturbance {

    @Override
    public void inflict(Aim aim, Consumer<String> begun) {
        Gateway gateway = armed.deployment().gateway();
        gateway.answerRefundsAsPending(requireNonNull(armed.fault().hold().length()));
        armed.afterSettling(gateway::answerRefundsAtOnce);
        begun.accept("the refund will be answered as PENDING");
    }
}
