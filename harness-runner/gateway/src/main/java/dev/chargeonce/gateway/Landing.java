package dev.chargeonce.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a visit to a payment page ended, and where the provider then sends the browser. */
final class Landing {
    enum Status {
        PAID,
        AUTHORIZED,
        /** The service must still confirm it. */
        APPROVED,
        /** The money is yet to come. */
        PENDING,
        FAILED,
        LEFT,
        SAVED,
        SCHEDULED,
        /** The page no longer allows what the customer tried, so nothing happened. */
        CLOSED
    }

    private final Status status;
    private final @Nullable String paymentId;
    private final Map<String, String> query = new LinkedHashMap<>();
    private final Map<String, String> fields = new LinkedHashMap<>();
    private @Nullable String url;

    Landing(Status status, @Nullable String paymentId) {
        this.status = status;
        this.paymentId = paymentId;
    }

    Landing at(@Nullable String returnUrl) {
        url = returnUrl;
        return this;
    }

    /** A parameter that the provider adds to the address. */
    Landing with(String name, String value) {
        query.put(name, value);
        return telling(name, value);
    }

    /** A field of the reply alone. */
    Landing telling(String name, String value) {
        fields.put(name, value);
        return this;
    }

    Reply reply() {
        var returnUrl = url == null ? null : withQuery(url);
        var json = Json.object()
                .put("status", status.name().toLowerCase(Locale.ROOT))
                .put("paymentId", paymentId)
                .put("returnUrl", returnUrl)
                .put("returnPath", returnUrl == null ? null : pathOf(returnUrl));
        fields.forEach(json::put);
        Optional.ofNullable(fields.get("amount")).ifPresent(amount -> json.put("amount", new BigDecimal(amount)));
        return Reply.ok(json);
    }

    private String withQuery(String address) {
        var added = query.entrySet().stream()
                .map(parameter -> parameter.getKey() + "=" + URLEncoder.encode(parameter.getValue(), UTF_8))
                .collect(joining("&"));
        // A browser keeps the fragment to itself.
        var sent = address.split("#", 2)[0];
        return added.isEmpty() ? sent : sent + (sent.contains("?") ? "&" : "?") + added;
    }

    private static String pathOf(String address) {
        var path = address.replaceFirst("^[a-zA-Z][\\w+.-]*://[^/?]*", "");
        return path.startsWith("/") ? path : "/" + path;
    }
}
