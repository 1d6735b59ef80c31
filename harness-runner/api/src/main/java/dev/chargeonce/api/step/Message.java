package dev.chargeonce.api.step;

import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.Writes;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One step as its protocol shows it.
 *
 * @param record for a step at a broker, the record that is produced, delivered or passed
 * @param idempotent whether its sender claims that a second copy does no harm
 * @param expiringKeys for a command, the keys to which it gives a time to live, each byte as one Latin-1 character
 */
public record Message(
        StepKind kind,
        String subject,
        Set<String> ids,
        @Nullable BrokerRecord record,
        boolean idempotent,
        List<String> expiringKeys,
        GatewayStep atGateway) {

    public static Message commit(Set<Writes.Write> writes, Set<String> ids) {
        return new Message(
                StepKind.COMMIT, new Writes(writes).toString(), ids, null, false, List.of(), GatewayStep.NONE);
    }

    public static Message statement(String subject, Set<String> ids) {
        return new Message(StepKind.STATEMENT, subject, ids, null, false, List.of(), GatewayStep.NONE);
    }

    /** A record may always come twice. */
    public static Message of(StepKind kind, BrokerRecord record, Set<String> ids) {
        return new Message(kind, record.topic(), ids, record, true, List.of(), GatewayStep.NONE);
    }

    public static Message request(StepKind kind, String subject, Set<String> ids, boolean idempotent) {
        return new Message(kind, subject, ids, null, idempotent, List.of(), GatewayStep.NONE);
    }

    public static Message command(String subject, Set<String> ids, List<String> expiringKeys) {
        return new Message(StepKind.COMMAND, subject, ids, null, false, expiringKeys, GatewayStep.NONE);
    }

    /** A provider says that any webhook may come twice. */
    public Message seenByGatewayAs(GatewayStep step) {
        boolean mayComeTwice = idempotent || step.traits().contains(StepTrait.WEBHOOK);
        return new Message(kind, subject, ids, record, mayComeTwice, expiringKeys, step);
    }
}
