package dev.chargeonce.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.gateway.PendingRefunds.Webhook;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** The routes under /v1/refunds, and the webhook of a refund that was pending. */
final class StripeRefunds {
    private final StripeIntents intents;
    private final PendingRefunds pendingRefunds;
    private final String webhookSecret;
    private final Recent<ObjectNode> byId = new Recent<>();

    StripeRefunds(StripeIntents intents, PendingRefunds pendingRefunds, String webhookSecret) {
        this.intents = intents;
        this.pendingRefunds = pendingRefunds;
        this.webhookSecret = webhookSecret;
    }

    Reply create(Call call) {
        var intent = call.optional("charge")
                .map(intents::withChargeId)
                .orElseGet(() -> intents.withId(call.required("payment_intent")));
        var payment = intent.payment();
        var id = Tokens.next("re");
        long amount = call.positiveOr("amount", payment.fullRefund());
        if (!payment.refund(id, amount, call.currency(), call)) {
            return whyNot(payment);
        }
        var refund = StripeJson.resource("refund", id, StripeJson.nowSeconds())
                .put("amount", amount)
                .put("currency", intent.currency())
                .put("payment_intent", payment.id())
                .put("charge", intent.chargeId())
                .put("reason", call.optional("reason").orElse(null));
        refund.set("metadata", StripeJson.metadata(call));
        byId.put(id, refund);
        // Stripe's libraries unpack an event only if it has their own API version.
        var apiVersion = call.headers().apply("Stripe-Version");
        boolean pending = pendingRefunds.defer(() -> updated(refund.put("status", "succeeded"), apiVersion));
        return Reply.ok(refund.put("status", pending ? "pending" : "succeeded"));
    }

    private static Reply whyNot(Payment payment) {
        if (payment.state() != Payment.State.CHARGED) {
            return StripeJson.invalid(400, null, "This PaymentIntent has no successful charge to refund.");
        }
        return payment.refundable() == 0
                ? StripeJson.invalid(400, "charge_already_refunded", "The charge has already been refunded.")
                : StripeJson.invalid(400, "amount_too_large", "Only " + payment.refundable() + " is left to refund.");
    }

    Reply retrieve(Call call) {
        return Reply.ok(byId.find(call.id()).orElseThrow(() -> StripeJson.missing("refund", call.id())));
    }

    Reply list(Call call) {
        return StripeJson.page(
                call,
                byId.newestFirst().stream()
                        .filter(refund -> agree(call, refund, "payment_intent") && agree(call, refund, "charge")));
    }

    private static boolean agree(Call call, ObjectNode refund, String field) {
        return call.optional(field).map(refund.path(field).asText()::equals).orElse(true);
    }

    private Webhook updated(ObjectNode refund, @Nullable String apiVersion) {
        long nowSeconds = StripeJson.nowSeconds();
        var event = StripeJson.resource("event", Tokens.next("evt"), nowSeconds)
                .put("type", "refund.updated")
                .put("api_version", apiVersion);
        var data = event.putObject("data");
        data.set("object", refund);
        data.putObject("previous_attributes").put("status", "pending");
        var body = event.toString();
        return new Webhook(
                body, Map.of("Stripe-Signature", "t=" + nowSeconds + ",v1=" + sign(nowSeconds + "." + body)));
    }

    private String sign(String payload) {
        if (webhookSecret.isEmpty()) {
            return "";
        }
        try {
            var mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(webhookSecret.getBytes(UTF_8), mac.getAlgorithm()));
            return HexFormat.of().formatHex(mac.doFinal(payload.getBytes(UTF_8)));
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException("Every JDK has HmacSHA256", impossible);
        }
    }
}
