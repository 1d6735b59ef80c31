package dev.chargeonce.wire;

import dev.chargeonce.history.StepKind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One step as its protocol shows it.
 *
 * @param record for a Kafka step, the record that is produced, delivered or passed
 * @param idempotent whether its sender claims that a second copy does no harm
 */
public record Message(
        StepKind kind,
        String subject,
        Set<String> ids,
        @Nullable KafkaRecord record,
        boolean idempotent) {
    /** A record may always come twice, and a commit never can. */
    public Message(StepKind kind, String subject, Set<String> ids, @Nullable KafkaRecord record) {
        this(kind, subject, ids, record, kind.isKafka());
    }
}
