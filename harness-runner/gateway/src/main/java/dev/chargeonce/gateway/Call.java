package dev.chargeonce.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.AmountUnit;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A decoded request. Its readers throw {@link IllegalArgumentException} for a missing or malformed parameter.
 *
 * @param id the id in the path, or empty
 */
record Call(
        String url,
        String id,
        JsonNode parameters,
        Function<String, @Nullable String> headers,
        OddAnswers odd,
        Origin origin,
        String requestId) {

    /** Who brings a change about, and so whether the service knows of it without a webhook. */
    enum Origin {
        SERVICE,
        /** The service, whose reply will hide what happened. */
        SERVICE_UNAWARE,
        /** The customer, or the passing of time. */
        OUTSIDE
    }

    /** Asks for the key wherever the route has it. */
    static final String IDEMPOTENCY_KEY = "Idempotency-Key";

    /** Stands in where no call has given any parameters. */
    static final Call NONE = new Call("", "", Json.object(), name -> null);

    private static final List<String> USUAL_KEY_HEADERS =
            List.of("idempotency-key", "x-idempotency-key", "idempotence-key", "paypal-request-id");

    Call(String url, String id, JsonNode parameters, Function<String, @Nullable String> headers) {
        this(url, id, parameters, headers, OddAnswers.NONE, Origin.SERVICE, Tokens.next("req"));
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
        var parameters = Json.object();
        fields.forEach(parameters::put);
        return parameters;
    }

    static String pathOf(String url) {
        return url.split("\\?", 2)[0];
    }

    Call withParameters(JsonNode others) {
        return new Call(url, id, others, headers, odd, origin, requestId);
    }

    Call withHeaders(Function<String, @Nullable String> others) {
        return new Call(url, id, parameters, others, odd, origin, requestId);
    }

    Call asking(OddAnswers answers) {
        return new Call(url, id, parameters, headers, answers, origin, requestId);
    }

    Call from(Origin other) {
        return new Call(url, id, parameters, headers, odd, other, requestId);
    }

    /** The cause of what follows from this call once it has been answered. */
    Call later() {
        return asking(OddAnswers.NONE).from(Origin.OUTSIDE);
    }

    /** Whether its reply tells the service what it changed. */
    boolean tellsTheService() {
        return origin == Origin.SERVICE;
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

    /** A name that starts with a slash is a JSON pointer. */
    Optional<String> optional(String name) {
        var value = name.startsWith("/") ? parameters.at(name) : parameters.path(name);
        return Optional.of(value.asText("")).filter(text -> !text.isEmpty());
    }

    @Nullable
    String orNull(String name) {
        return optional(name).orElse(null);
    }

    String required(String name) {
        return optional(name).orElseThrow(() -> new IllegalArgumentException("Missing required parameter: " + name));
    }

    boolean isTrue(String name) {
        return optional(name).map(Boolean::parseBoolean).orElse(false);
    }

    /** The fields of a form that are within one: {@code a[b][c]} is {@code b[c]} within {@code a}. */
    Call within(String name) {
        var inner = Json.object();
        for (var field : parameters.properties()) {
            if (field.getKey().startsWith(name + "[")) {
                inner.set(field.getKey().substring(name.length() + 1).replaceFirst("]", ""), field.getValue());
            }
        }
        return withParameters(inner);
    }

    /** A form's list, whether it is written {@code a[0]} or {@code a[]}. */
    List<String> list(String name) {
        return within(name)
                .parameters()
                .valueStream()
                .flatMap(value -> Stream.of(value.asText().split(",")))
                .toList();
    }

    /** The usual parameter for a currency, in capitals. */
    @Nullable
    String currency() {
        return optional("currency").map(code -> code.toUpperCase(Locale.ROOT)).orElse(null);
    }

    long whole(String name) {
        var value = required(name);
        if (!value.matches("0|[1-9][0-9]{0,14}")) {
            throw new IllegalArgumentException(name + " must be a whole number that is not negative, not " + value);
        }
        return Long.parseLong(value);
    }

    long positive(String name) {
        long value = whole(name);
        if (value == 0) {
            throw new IllegalArgumentException(name + " must be a positive whole number, not 0");
        }
        return value;
    }

    long positiveOr(String name, long absent) {
        return optional(name).isPresent() ? positive(name) : absent;
    }

    /** A positive amount that has no part of a minor unit. */
    Amount amount(String name, AmountUnit unit, String currency) {
        var text = required(name);
        return AmountUnit.number(text)
                .map(number -> unit.read(number, currency))
                .filter(amount -> amount.isPositive() && amount.isWhole())
                .orElseThrow(() -> new IllegalArgumentException(
                        name + " must be a positive amount that can be paid in " + currency + ", not " + text));
    }
}
