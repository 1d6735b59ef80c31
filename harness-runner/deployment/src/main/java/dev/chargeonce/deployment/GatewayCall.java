package dev.chargeonce.deployment;

import dev.chargeonce.api.step.Fate;
import dev.chargeonce.api.step.GatewayStep;
import dev.chargeonce.fault.GatewayAnswer;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.gateway.Gateway;
import dev.chargeonce.gateway.OddAnswer;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call to the gateway, and the odd answers that its provider may give to it. */
record GatewayCall(
        Gateway gateway,
        OddAnswerRequests requests,
        Set<OddAnswer> possible,
        @Nullable String idempotencyKey) implements GatewayStep {
    @Override
    public Set<StepTrait> traits() {
        Set<StepTrait> traits = EnumSet.noneOf(StepTrait.class);
        Stream.of(GatewayAnswer.values())
                .filter(answer -> possible.contains(OddAnswerRequests.atGateway(answer)))
                .forEach(answer -> traits.add(answer.trait()));
        if (idempotencyKey != null && possible.contains(OddAnswer.KEY_EXPIRED)) {
            traits.add(StepTrait.KEYED);
        }
        return traits;
    }

    @Override
    public Fate askFor(GatewayAnswer answer, Duration delay, Runnable given) {
        return requests.ask(answer, delay, given);
    }

    @Override
    public boolean forgetKey() {
        return idempotencyKey != null && gateway.forgetKey(idempotencyKey);
    }
}
