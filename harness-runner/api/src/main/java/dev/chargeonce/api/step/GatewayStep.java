package dev.chargeonce.api.step;

import dev.chargeonce.fault.GatewayAnswer;
import dev.chargeonce.fault.StepTrait;
import java.time.Duration;
import java.util.Set;

/** What only the gateway knows of a call to it, or of a webhook from it, and what it can do about that one message. */
public interface GatewayStep {
    /** For every other message. */
    GatewayStep NONE = Set::of;

    Set<StepTrait> traits();

    /**
     * Asks for an odd answer to this call, which must not have gone on yet.
     *
     * @param delay how long the gateway takes to decide, or its search to catch up
     * @param given runs before the reply is sent, and only if the gateway did answer so
     * @return the fate that carries the wish to the gateway
     */
    default Fate askFor(GatewayAnswer answer, Duration delay, Runnable given) {
        return Fate.PASS;
    }

    /** Says whether the gateway had anything stored under this call's idempotency key. */
    default boolean forgetKey() {
        return false;
    }

    /** Says whether this is a webhook, and is being sent once more. */
    default boolean resend() {
        return false;
    }
}
