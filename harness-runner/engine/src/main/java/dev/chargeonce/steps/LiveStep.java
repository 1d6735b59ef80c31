package dev.chargeonce.steps;

import dev.chargeonce.history.Key;
import dev.chargeonce.history.StepName;
import dev.chargeonce.wire.Exchange;
import dev.chargeonce.wire.KafkaRecord;
import org.jspecify.annotations.Nullable;

/** A step that is under way, or has ended, as seen for one of its keys. */
public record LiveStep(
        Key key,
        long number,
        long atMs,
        String instance,
        StepName name,
        int occurrence,
        @Nullable KafkaRecord record,
        Exchange exchange) {}
