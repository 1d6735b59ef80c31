package dev.chargeonce.gateway;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.history.AmountUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A route of a provider that has no dialect. A place in a call is {@code $.field} of its JSON, form or query, {@code
 * {name}} of its path, or the name of a header.
 *
 * @param declaredAt its line in the system file
 * @param does one of {@link #OF_PAYMENTS}, or the name of another effect
 * @param of the place of the payment that the call is about; on a charge, of the caller's own name for the new one
 * @param optional the fields whose places a call may leave empty
 * @param declineIf places, and the text at each that makes the provider refuse
 * @param usualCurrency tells how many decimals an amount has, if neither the call nor its payment has a currency
 */
public record OwnRoute(
        String declaredAt,
        String method,
        String path,
        String does,
        boolean undoes,
        @Nullable String amount,
        @Nullable String currency,
        @Nullable String of,
        @Nullable String idempotencyKey,
        Set<String> optional,
        Map<String, String> declineIf,
        Answer reply,
        Answer declined,
        AmountUnit unit,
        @Nullable String usualCurrency) {

    public static final List<String> OF_PAYMENTS =
            List.of("charge", "authorize", "capture", "void", "refund", "lookup");

    private static final Pattern VARYING = Pattern.compile("\\{[^/}]*}|\\*");

    /** Texts in the JSON may have {@code ${id}}, {@code ${amount}}, {@code ${status}} and {@code ${$.field}}. */
    public record Answer(int status, JsonNode body) {}

    public boolean opensAPayment() {
        return does.equals("charge") || does.equals("authorize");
    }

    String operation() {
        return undoes ? "undo-" + does : does;
    }

    /** A base URL that ends in a slash often doubles it. */
    Pattern pattern() {
        return Pattern.compile(Stream.of(VARYING.split(path, -1))
                        .map(text -> Pattern.quote(text).replace("/", "\\E/+\\Q"))
                        .collect(joining("([^/]+)"))
                + "/?");
    }

    Optional<String> find(@Nullable String place, Call call) {
        if (place == null) {
            return Optional.empty();
        }
        String found;
        if (place.startsWith("$")) {
            found = call.parameters().has(place.substring(Math.min(2, place.length())))
                    ? call.parameters().path(place.substring(2)).asText("")
                    : call.parameters()
                            .at(place.substring(1).replaceAll("[.\\[]", "/").replace("]", ""))
                            .asText("");
        } else if (place.startsWith("{")) {
            Matcher matched = pattern().matcher(Call.pathOf(call.url()));
            int index = VARYING.matcher(path)
                    .results()
                    .map(part -> part.group())
                    .toList()
                    .indexOf(place);
            found = matched.matches() ? matched.group(index + 1) : null;
        } else {
            found = call.headers().apply(place);
        }
        return Optional.ofNullable(found).filter(text -> !text.isEmpty());
    }
}
