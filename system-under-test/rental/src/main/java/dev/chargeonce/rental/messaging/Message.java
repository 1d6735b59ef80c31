package dev.chargeonce.rental.messaging;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.rental.support.Json;
import java.util.UUID;

/** What one service tells the other about a rental. */
public record Message(UUID id, Type type, UUID rental, JsonNode data) {
    public static final String COMMANDS = "billing-commands";
    public static final String REPLIES = "billing-replies";

    /** The desk's commands, and then billing's replies. */
    public enum Type {
        CHARGE,
        CANCEL,
        REFUND_PART,
        PAID,
        DECLINED,
        CANCELLED,
        PART_REFUNDED,
        REFUND_FAILED,
        STUCK
    }

    static Message parse(String text) {
        try {
            JsonNode json = Json.parse(text);
            return new Message(
                    UUID.fromString(json.path("id").asText()),
                    Type.valueOf(json.path("type").asText()),
                    UUID.fromString(json.path("rental").asText()),
                    json.path("data"));
        } catch (JsonProcessingException | IllegalArgumentException e) {
            throw new Unusable(e.toString());
        }
    }

    String text() {
        return Json.object()
                .put("id", id.toString())
                .put("type", type.name())
                .put("rental", rental.toString())
                .set("data", data)
                .toString();
    }
}
