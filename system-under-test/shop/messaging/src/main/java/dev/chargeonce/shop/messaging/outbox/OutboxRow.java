package dev.chargeonce.shop.messaging.outbox;

import java.util.UUID;

/** A row of the outbox, as far as a relay needs it. */
public record OutboxRow(
        UUID id,
        UUID aggregateId,
        String topic,
        String type,
        String body,
        String correlationId,
        String causationId,
        String traceparent,
        int attempts) {}
