package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.gateway.LedgerEntry.Kind;
import dev.chargeonce.gateway.Payment.State;
import org.jspecify.annotations.Nullable;

/** One payment intent, with the behaviour of Stripe's test cards. */
final class StripeIntent {
    private static final String DECLINED_CARD = "pm_card_chargeDeclined";
    private static final String CAPTURE_FAILS_CARD = "pm_card_captureFails";

    private final Payment payment;
    private final String chargeId = Tokens.next("ch");
    private final long createdSeconds = StripeJson.nowSeconds();
    private final String currency;
    private final @Nullable String customer;
    private final @Nullable String description;
    private final ObjectNode metadata;
    private String captureMethod;
    private @Nullable String paymentMethod;
    private boolean declined;
    private boolean confirmed;

    StripeIntent(Ledger ledger, Call call) {
        payment = ledger.open(Tokens.next("pi"), call.positive("amount"), call.currency(), call);
        currency = call.required("currency");
        customer = call.optional("customer").orElse(null);
        description = call.optional("description").orElse(null);
        metadata = StripeJson.metadata(call);
        captureMethod = call.optional("capture_method").orElse("automatic");
        paymentMethod = call.optional("payment_method").orElse(null);
    }

    Reply confirm(Call call) {
        if (payment.state() == State.OPEN) {
            captureMethod = call.optional("capture_method").orElse(captureMethod);
            paymentMethod = call.optional("payment_method").orElse(paymentMethod);
            // Stripe has many cards under this prefix, one for each reason to decline.
            declined = paymentMethod != null && paymentMethod.startsWith(DECLINED_CARD);
        }
        var kind = captureMethod.equals("manual") ? Kind.AUTHORIZATION : Kind.CHARGE;
        if (declined && payment.state() == State.OPEN) {
            payment.decline(kind, call);
            return StripeJson.cardDeclined(json());
        }
        boolean done = payment.confirm(kind, call);
        confirmed |= done;
        return answer(done, "confirmed");
    }

    Reply capture(Call call) {
        long amount = call.positiveOr("amount_to_capture", payment.amount());
        if (payment.state() == State.AUTHORIZED && amount > payment.amount()) {
            return StripeJson.invalid(400, "amount_too_large", "At most " + payment.amount() + " can be captured.");
        }
        if (payment.state() == State.AUTHORIZED && CAPTURE_FAILS_CARD.equals(paymentMethod)) {
            payment.decline(Kind.CAPTURE, call);
            return StripeJson.cardDeclined(json());
        }
        return answer(payment.capture(amount, call), "captured");
    }

    Reply cancel(Call call) {
        return answer(payment.cancel(call), "canceled");
    }

    private Reply answer(boolean done, String verb) {
        if (done) {
            return Reply.ok(json());
        }
        var message = "This PaymentIntent cannot be " + verb + " because it has a status of " + status() + ".";
        return StripeJson.invalid(400, "payment_intent_unexpected_state", message);
    }

    private String status() {
        return switch (payment.state()) {
            case OPEN -> paymentMethod == null || declined ? "requires_payment_method" : "requires_confirmation";
            case AUTHORIZED -> "requires_capture";
            case CHARGED -> "succeeded";
            case CANCELLED -> "canceled";
        };
    }

    ObjectNode json() {
        var json = StripeJson.resource("payment_intent", payment.id(), createdSeconds)
                .put("status", status())
                .put("amount", payment.amount())
                .put("amount_capturable", payment.state() == State.AUTHORIZED ? payment.amount() : 0)
                .put("amount_received", payment.charged())
                .put("currency", currency)
                .put("capture_method", captureMethod)
                .put("client_secret", payment.id() + "_secret_test")
                .put("customer", customer)
                .put("description", description)
                .put("payment_method", paymentMethod)
                .put("latest_charge", confirmed ? chargeId : null);
        json.set("last_payment_error", declined ? StripeJson.decline() : null);
        return json.set("metadata", metadata);
    }

    Payment payment() {
        return payment;
    }

    String chargeId() {
        return chargeId;
    }

    String currency() {
        return currency;
    }

    boolean belongsTo(String customerId) {
        return customerId.equals(customer);
    }
}
