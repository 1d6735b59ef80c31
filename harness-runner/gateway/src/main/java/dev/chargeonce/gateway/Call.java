package dev.chargeonce.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A decoded request. Its readers throw {@link IllegalArgumentException} for a missing or malformed parameter.
 *
 * @param id the id in the path, or empty
 */
record Call(String url, String id, JsonNode parameters, Function<String, @Nullable String> headers) {
    /** Asks for the key wherever the route has it. */
    static final String IDEMPOTENCY_KEY = "Idempotency-Key";

    private static final List<String> USUAL_KEY_HEADERS =
            List.of("idempotency-key", "x-idempotency-key", "idempotence-key", "paypal-request-id");
    private static final ObjectMapper JSON = new ObjectMapper();

    static Call decode(
            Dialect dialect, Route route, String url, String body, Function<String, @Nullable String> headers) {
        var path = pathOf(url);
        var query = url.substring(Math.min(url.length(), path.length() + 1));
        return dialect.keyed(
                route,
                new Call(
                        URLDecoder.decode(url, UTF_8),
                        URLDecoder.decode(route.idIn(path), UTF_8),
                        dialect.parameters(query, body),
                        headers));
    }

    /** Fields are sorted, as their order does not make a request another one. */
    static ObjectNode form(String encoded) {
        var fields = new TreeMap<String, String>();
        for (var field : encoded.split("&", -1)) {
            var parts = field.split("=", 2);
            if (parts.length == 2) {
                fields.merge(
                        URLDecoder.decode(parts[0], UTF_8),
                        URLDecoder.decode(parts[1], UTF_8),
                        (first, next) -> first + "," + next);
            }
        }
        var parameters = Reply.object();
        fields.forEach(parameters::put);
        return parameters;
    }

    static JsonNode json(String body) {
        try {
            return JSON.readTree(body);
        } catch (JsonProcessingException malformed) {
            throw new IllegalArgumentException("The body is not JSON: " + malformed.getOriginalMessage(), malformed);
        }
    }

    static String pathOf(String url) {
        return url.split("\\?", 2)[0];
    }

    @Nullable
    String idempotencyKey() {
        var key = headers.apply(IDEMPOTENCY_KEY);
        return key == null || key.isEmpty() ? null : key;
    }

    boolean seemsToHaveAnIdempotencyKey() {
        return USUAL_KEY_HEADERS.stream().anyMatch(name -> headers.apply(name) != null)
                || parameters
                        .propertyStream()
                        .anyMatch(
                                field -> field.getKey().toLowerCase(Locale.ROOT).contains("idempoten"));
    }

    /** What the ledger keeps of this call. No other header is in it, so no credential is. */
    String text() {
        var key = idempotencyKey();
        return url + " " + (key == null ? "" : key + " ") + parameters;
    }

    Optional<String> optional(String name) {
        return Optional.of(parameters.path(name).asText("")).filter(value -> !value.isEmpty());
    }

    /** The usual parameter for a currency, in capitals. */
    @Nullable
    String currency() {
        return optional("currency").map(code -> code.toUpperCase(Locale.ROOT)).orElse(null);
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
