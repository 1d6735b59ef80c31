package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/** Toss's webhooks. It signs none of these. */
final class TossWebhooks {
    private static final WebhookRules RULES =
            new WebhookRules(WebhookRules.growingGaps(4, 7), Duration.ofSeconds(10), (eventId, body, now) -> Map.of());

    private TossWebhooks() {}

    static void statusChanged(Provider provider, TossPayment payment, Call cause) {
        send(provider, payment, "PAYMENT_STATUS_CHANGED", cause, event -> event.set("data", payment.json()));
        if (payment.hasVirtualAccount()) {
            // This one has neither a type nor its fields under "data".
            send(provider, payment, "DEPOSIT_CALLBACK", cause, event -> {
                var json = payment.json();
                event.remove("eventType");
                event.set("transactionKey", json.path("lastTransactionKey"));
                event.setAll(json.retain("secret", "status", "orderId"));
            });
        }
    }

    static void cancelChanged(Provider provider, TossPayment payment, ObjectNode cancel, Call cause) {
        cancel.put("paymentKey", payment.key()).put("orderId", payment.order().id());
        send(provider, payment, "CANCEL_STATUS_CHANGED", cause, event -> event.set("data", cancel));
    }

    private static void send(
            Provider provider, TossPayment payment, String type, Call cause, Consumer<ObjectNode> filler) {
        if (provider.webhooks().wants(type, !cause.tellsTheService())) {
            var event =
                    Json.object().put("eventType", type).put("createdAt", KoreanTime.formatForWebhook(provider.now()));
            filler.accept(event);
            provider.webhooks().send(RULES, "", payment.money().event(type, cause), event.toString());
        }
    }
}
