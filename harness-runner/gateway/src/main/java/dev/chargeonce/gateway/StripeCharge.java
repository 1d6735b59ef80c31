package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.gateway.Payment.State;
import dev.chargeonce.history.Amount;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One attempt to take an intent's money. All but the last have failed. */
final class StripeCharge extends StripeObject {
    private static final String NULLS = """
            application application_fee application_fee_amount balance_transaction calculated_statement_descriptor
            failure_balance_transaction failure_code failure_message fraud_details on_behalf_of outcome receipt_number
            review shipping source source_transfer statement_descriptor statement_descriptor_suffix transfer_data
            transfer_group""";

    private final StripeAccount account;
    private final StripeIntent intent;
    private boolean paid;
    private boolean failed;

    StripeCharge(StripeAccount account, StripeIntent intent, String id) {
        super("charge", id, account.provider.now());
        this.account = account;
        this.intent = intent;
        for (var name : List.of("currency", "customer", "description", "metadata", "payment_method", "receipt_email")) {
            fields.set(name, intent.fields.path(name).deepCopy());
        }
        fields.put("amount", intent.written(intent.payment().amount()));
        fields.put("payment_intent", intent.isHidden() ? null : intent.id());
    }

    void succeed() {
        paid = true;
    }

    void fail(JsonNode problem) {
        failed = true;
        fields.set("failure_code", problem.path("code"));
        fields.set("failure_message", problem.path("message"));
        fields.set(
                "outcome",
                outcome(
                        "issuer_declined",
                        "declined_by_network",
                        problem.path("decline_code").textValue()));
    }

    private static ObjectNode outcome(String type, String networkStatus, @Nullable String reason) {
        return Json.object()
                .put("type", type)
                .put("network_status", networkStatus)
                .put("reason", reason);
    }

    boolean isPending() {
        return !paid && !failed;
    }

    boolean isPaid() {
        return paid;
    }

    StripeIntent intent() {
        return intent;
    }

    @Override
    ObjectNode complete(ObjectNode stored) {
        var payment = intent.payment();
        boolean captured = paid && payment.state() == State.CHARGED;
        stored.put("status", paid ? "succeeded" : failed ? "failed" : "pending")
                .put("paid", paid)
                .put("captured", captured)
                .put("amount_captured", intent.written(captured ? payment.charged() : Amount.ZERO))
                .put("amount_refunded", intent.written(captured ? payment.refunded() : Amount.ZERO))
                .put("refunded", captured && payment.refundable().isZero())
                .put("disputed", false)
                .put("receipt_url", paid ? "https://pay.stripe.invalid/receipts/" + id() : null);
        stored.set("billing_details", StripeCard.billingDetails());
        stored.putObject("payment_method_details").put("type", "card").set("card", StripeCard.details());
        if (paid) {
            stored.set("outcome", outcome("authorized", "approved_by_network", null));
        }
        return Json.withNulls(stored, NULLS);
    }

    @Override
    Optional<JsonNode> included(String name) {
        if (!name.equals("refunds")) {
            return Optional.empty();
        }
        var refunds = new ArrayList<JsonNode>();
        if (paid) {
            intent.payment()
                    .refunds()
                    .forEach(refund ->
                            account.refunds.find(refund.id()).ifPresent(found -> refunds.add(0, found.json())));
        }
        return Optional.of(StripeStore.listOf("/v1/charges/" + id() + "/refunds", refunds));
    }
}
