package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** A refund as Stripe shows it. */
final class StripeRefund extends StripeObject {
    private static final String NULLS = """
            application balance_transaction customer_account receipt_number source_transfer_reversal transfer_reversal""";

    private final Refund refund;
    private final boolean claimsSuccess;

    StripeRefund(Refund refund, StripeCharge charge) {
        super("refund", refund.id(), refund.acceptedAt());
        this.refund = refund;
        claimsSuccess = charge.intent().card().failsRefunds();
        fields.put("amount", charge.intent().written(refund.amount())).put("charge", charge.id());
        for (var name : List.of("currency", "customer", "payment_intent", "payment_method")) {
            fields.set(name, charge.fields.path(name));
        }
        update(Call.NONE.withParameters(refund.parameters()), "reason");
    }

    String statusUntilItEnds() {
        return claimsSuccess ? "succeeded" : "pending";
    }

    @Override
    ObjectNode complete(ObjectNode stored) {
        switch (refund.status()) {
            case PENDING -> stored.put("status", statusUntilItEnds());
            case SUCCEEDED -> stored.put("status", "succeeded");
            case FAILED -> stored.put("status", "failed").put("failure_reason", "expired_or_canceled_card");
        }
        return Json.withNulls(stored, NULLS);
    }
}
