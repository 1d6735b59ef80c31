package dev.chargeonce.shop.messaging.envelope;

import dev.chargeonce.shop.contract.Payload;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Writes and reads message bodies. */
public final class Envelopes {
    private static final int SCHEMA_VERSION = 1;

    // A sender may add a field without a new schema version, but never leave one out.
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .build();

    private static final Map<String, Class<? extends Payload>> TYPES = Stream.of(Payload.class.getPermittedSubclasses())
            .flatMap(family -> Stream.of(family.getPermittedSubclasses()))
            .collect(Collectors.toUnmodifiableMap(Class::getSimpleName, type -> type.asSubclass(Payload.class)));

    record Envelope(UUID id, String type, UUID aggregateId, Instant occurredAt, int schemaVersion, JsonNode data) {}

    private Envelopes() {}

    public static String typeOf(Payload payload) {
        return payload.getClass().getSimpleName();
    }

    public static String write(UUID id, Payload payload) {
        return JSON.writeValueAsString(new Envelope(
                id, typeOf(payload), payload.orderId(), Instant.now(), SCHEMA_VERSION, JSON.valueToTree(payload)));
    }

    public static Payload read(byte @Nullable [] body) {
        try {
            Envelope envelope = body == null ? null : JSON.readValue(body, Envelope.class);
            if (envelope == null || !envelope.data().isObject()) {
                throw new PoisonMessageException("The record is empty");
            }
            Class<? extends Payload> type = TYPES.get(envelope.type());
            if (type == null || envelope.schemaVersion() != SCHEMA_VERSION) {
                throw new PoisonMessageException(
                        "Unknown type " + envelope.type() + ", version " + envelope.schemaVersion());
            }
            return JSON.treeToValue(envelope.data(), type);
        } catch (JacksonException e) {
            throw new PoisonMessageException("The record is not a message", e);
        }
    }
}
