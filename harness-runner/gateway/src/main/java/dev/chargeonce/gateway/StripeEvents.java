package dev.chargeonce.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chargeonce.history.Amount;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stripe's events, and how it signs and sends them. */
final class StripeEvents {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    /** With gaps that double from a minute, the last comes just within Stripe's three days. */
    private static final int RETRIES = 12;

    private final Provider provider;
    private final WebhookRules rules;
    private final Recent<String> sent = new Recent<>();
    private @Nullable String apiVersion;

    StripeEvents(Provider provider) {
        this.provider = provider;
        rules = new WebhookRules(WebhookRules.growingGaps(2, RETRIES), TIMEOUT, (eventId, body, now) -> {
            var signature = WebhookRules.hmacSha256(
                    provider.webhookSecret().getBytes(UTF_8), now.getEpochSecond() + "." + body);
            return Map.of(
                    "Stripe-Signature",
                    "t=" + now.getEpochSecond() + ",v1=" + HexFormat.of().formatHex(signature));
        });
    }

    /** Stripe's libraries unpack an event only if it has their own API version, which each of their calls states. */
    void noteVersion(Call call) {
        apiVersion = versionOf(call);
    }

    private @Nullable String versionOf(Call call) {
        var stated = call.headers().apply("Stripe-Version");
        return stated == null ? apiVersion : stated;
    }

    void send(String type, StripeObject object, Payment payment, Call cause) {
        send(payment.event(type, cause), object, cause, !cause.tellsTheService(), null);
    }

    /** About something that is no payment. */
    void send(String type, StripeObject object, String requestText, Call cause) {
        send(
                new WebhookEvent(type, object.id(), Amount.ZERO, requestText),
                object,
                cause,
                !cause.tellsTheService(),
                null);
    }

    /** @param byDefault whether an endpoint that lists no types gets it */
    void send(WebhookEvent event, StripeObject object, Call cause, boolean byDefault, @Nullable String previousStatus) {
        if (!provider.webhooks().wants(event.type(), byDefault)) {
            return;
        }
        var id = Tokens.next("evt");
        var json = Json.object()
                .put("id", id)
                .put("object", "event")
                .put("type", event.type())
                .put("api_version", versionOf(cause))
                .put("created", provider.now().getEpochSecond())
                .put("livemode", false)
                .put("pending_webhooks", 1);
        boolean byRequest = cause.origin() != Call.Origin.OUTSIDE;
        json.putObject("request")
                .put("id", byRequest ? cause.requestId() : null)
                .put("idempotency_key", byRequest ? cause.idempotencyKey() : null);
        var data = json.putObject("data");
        data.set("object", object.json());
        if (previousStatus != null) {
            data.putObject("previous_attributes").put("status", previousStatus);
        }
        var body = json.toString();
        sent.put(id, body);
        provider.webhooks().send(rules, id, event, body);
    }

    Reply retrieve(Call call) {
        return new Reply(
                200, sent.find(call.id()).orElseThrow(() -> StripeErrors.missing("event", call.id())), Map.of());
    }
}
