package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;

/** PortOne's webhooks, which follow Standard Webhooks. They name what changed, and the service must look it up. */
final class PortOneWebhooks {
    static final String STORE_ID = "store-test";

    private final Provider provider;
    private final WebhookRules rules;

    PortOneWebhooks(Provider provider) {
        this.provider = provider;
        byte[] key = keyIn(provider.webhookSecret());
        rules = new WebhookRules(WebhookRules.growingGaps(4, 5), Duration.ofSeconds(30), (eventId, body, now) -> {
            var time = String.valueOf(now.getEpochSecond());
            var signature =
                    Base64.getEncoder().encodeToString(WebhookRules.hmacSha256(key, eventId + "." + time + "." + body));
            return Map.of("webhook-id", eventId, "webhook-timestamp", time, "webhook-signature", "v1," + signature);
        });
    }

    private static byte[] keyIn(String secret) {
        var problem = "PortOne's webhook secret must be Base64, with or without whsec_ before it";
        if (secret.equals("whsec_")) {
            throw new IllegalArgumentException(problem);
        }
        try {
            return Base64.getDecoder().decode(secret.replaceFirst("^whsec_", ""));
        } catch (IllegalArgumentException malformed) {
            throw new IllegalArgumentException(problem, malformed);
        }
    }

    void send(WebhookEvent event, ObjectNode data, Call cause) {
        if (provider.webhooks().wants(event.type(), !cause.tellsTheService()) && !cause.isTrue("skipWebhook")) {
            var json = Json.object()
                    .put("type", event.type())
                    .put("timestamp", provider.now().toString());
            provider.webhooks()
                    .send(
                            rules,
                            Tokens.next("msg"),
                            event,
                            json.set("data", data).toString());
        }
    }

    /** What PortOne shows of the card company that stands behind it. */
    static ObjectNode channel() {
        return Json.object()
                .put("type", "TEST")
                .put("pgProvider", "TOSSPAYMENTS")
                .put("pgMerchantId", "chargeonce");
    }
}
