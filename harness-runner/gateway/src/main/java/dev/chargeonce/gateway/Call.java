package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A decoded request. Its readers throw {@link IllegalArgumentException} for a missing or malformed parameter.
 *
 * @param id the id in the path, or empty
 */
record Call(String url, String id, JsonNode parameters, Function<String, @Nullable String> headers) {
    static String pathOf(String url) {
        return url.split("\\?", 2)[0];
    }

    @Nullable
    String idempotencyKey() {
        var key = headers.apply("Idempotency-Key");
        return key == null || key.isEmpty() ? null : key;
    }

    /** What the ledger keeps of this call. No other header is in it, so no credential is. */
    String text() {
        var key = idempotencyKey();
        return url + " " + (key == null ? "" : key + " ") + parameters;
    }

    Optional<String> optional(String name) {
        return Optional.of(parameters.path(name).asText("")).filter(value -> !value.isEmpty());
    }

    String required(String name) {
        return optional(name).orElseThrow(() -> new IllegalArgumentException("Missing required parameter: " + name));
    }

    long positive(String name) {
        var value = required(name);
        if (!value.matches("[1-9][0-9]{0,14}")) {
            throw new IllegalArgumentException(name + " must be a positive whole number, not " + value);
        }
        return Long.parseLong(value);
    }

    long positiveOr(String name, long absent) {
        return optional(name).isPresent() ? positive(name) : absent;
    }
}
