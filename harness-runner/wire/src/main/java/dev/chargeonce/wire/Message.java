package dev.chargeonce.wire;

import dev.chargeonce.history.StepKind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One step as its protocol shows it.
 *
 * @param record for a Kafka step, the record that is produced, delivered or passed
 */
public record Message(
        StepKind kind,
        String subject,
        Set<String> ids,
        @Nullable KafkaRecord record) {}
