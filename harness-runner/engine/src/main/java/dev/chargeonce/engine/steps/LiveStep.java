package dev.chargeonce.engine.steps;

import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.step.BrokerRecord;
import dev.chargeonce.api.step.Exchange;
import dev.chargeonce.api.step.Message;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.StepResult;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A step that is under way, or has ended, as seen for one of its keys.
 *
 * @param pass how many passes of the relays the gate had allowed
 * @param server the one that it goes to or comes from; missing for HTTP
 * @param knownByRequest whether its request had shown the key, and not only its reply
 */
public record LiveStep(
        Key key,
        long number,
        long atMs,
        int pass,
        String instance,
        @Nullable ServerDefinition server,
        StepName name,
        int occurrence,
        Message message,
        Exchange exchange,
        boolean knownByRequest) {

    Set<StepTrait> traits(StepResult result) {
        Set<StepTrait> traits = EnumSet.noneOf(StepTrait.class);
        // A call that the gateway refuses, such as one with a bad card, has no odd answers.
        if (result == StepResult.DONE || name.deliversWebhook()) {
            traits.addAll(message.atGateway().traits());
        }
        if (message.idempotent()) {
            traits.add(StepTrait.IDEMPOTENT);
        }
        if (!message.expiringKeys().isEmpty()) {
            traits.add(StepTrait.EXPIRING);
        }
        // Any other request is for one order from the start, so a run that cannot strike it must not hold.
        if (!knownByRequest && name.kind() == StepKind.COMMAND) {
            traits.add(StepTrait.KEY_ONLY_IN_REPLY);
        }
        return traits;
    }

    public @Nullable BrokerRecord record() {
        return message.record();
    }
}
