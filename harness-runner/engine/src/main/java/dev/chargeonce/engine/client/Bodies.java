package dev.chargeonce.engine.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.chargeonce.api.RunFailure;
import dev.chargeonce.system.Instruction;
import dev.chargeonce.system.Placeholders;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Fills in the body of a request. */
final class Bodies {
    /** 12.30 must reach the system as it is written, and never by way of a double. */
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private Bodies() {}

    /** With {@code other}, the request's other body is merged over it. */
    static String of(Instruction.Request request, boolean other, Map<String, Object> values) {
        JsonNode body = JSON.valueToTree(fill(request.body(), values));
        if (other) {
            try {
                body = JSON.readerForUpdating(body)
                        .readValue(JSON.writeValueAsString(fill(request.otherBody(), values)));
            } catch (JsonProcessingException e) {
                throw new RunFailure(
                        request.place() + ": 'otherBody' cannot be merged over 'body': " + e.getOriginalMessage(), e);
            }
        }
        return body.isTextual() ? body.asText() : body.toString();
    }

    /** A text that is one placeholder and nothing else takes the value's own type, so an amount is sent as a number. */
    private static @Nullable Object fill(@Nullable Object template, Map<String, Object> values) {
        if (template instanceof String text) {
            return Placeholders.whole(text)
                    .map(values::get)
                    .orElseGet(() -> Placeholders.fill(text, name -> String.valueOf(values.get(name))));
        }
        if (template instanceof Map<?, ?> fields) {
            Map<Object, @Nullable Object> filled = new LinkedHashMap<>();
            fields.forEach((name, value) -> filled.put(name, fill(value, values)));
            return filled;
        }
        return template instanceof List<?> items
                ? items.stream().map(item -> fill(item, values)).toList()
                : template;
    }
}
