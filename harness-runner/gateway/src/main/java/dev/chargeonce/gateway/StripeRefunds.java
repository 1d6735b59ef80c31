package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.gateway.Payment.State;

/** Makes refunds, and sends the events of each, whichever route made it. */
final class StripeRefunds {
    private StripeRefunds() {}

    static Reply create(StripeAccount account, Call call) {
        var charge = call.optional("charge").map(account::charge);
        var intent = charge.map(StripeCharge::intent).orElseGet(() -> account.intent(call.required("payment_intent")));
        var payment = intent.payment();
        if (charge.filter(named -> !named.isPaid()).isPresent()) {
            return noCharge();
        }
        return payment.refund(
                        Tokens.next("re"),
                        StripeAmounts.readOr(call, "amount", intent.currency(), payment.fullRefund()),
                        call.currency(),
                        call,
                        () -> intent.card().refundEnding().or(call.odd()::takeRefundEnding))
                .map(refund -> account.refunds.get(refund.id()).reply())
                .orElseGet(() -> whyNot(payment));
    }

    private static Reply whyNot(Payment payment) {
        if (payment.state() != State.CHARGED) {
            return noCharge();
        }
        return payment.refundable().isZero()
                ? StripeErrors.invalid(400, "charge_already_refunded", "The charge has already been refunded.")
                : StripeErrors.invalid(400, "amount_too_large", "Only " + payment.refundable() + " is left to refund.");
    }

    private static Reply noCharge() {
        return StripeErrors.invalid(400, null, "This PaymentIntent has no successful charge to refund.");
    }

    /** A filter may name a payment as the declared route that made it does. */
    static Reply list(StripeAccount account, Call call) {
        ObjectNode filters = call.parameters().deepCopy();
        call.optional("payment_intent")
                .flatMap(account::findIntent)
                .ifPresent(intent -> filters.put("payment_intent", intent.id()));
        call.optional("charge").flatMap(account::findCharge).ifPresent(charge -> filters.put("charge", charge.id()));
        return account.refunds.list(call.withParameters(filters), "payment_intent", "charge");
    }

    static void accepted(StripeAccount account, StripeCharge charge, Refund refund, Call cause) {
        var payment = charge.intent().payment();
        account.events.send("refund.created", account.refunds.add(new StripeRefund(refund, charge)), payment, cause);
        account.events.send("charge.refunded", charge, payment, cause);
    }

    static void ended(StripeAccount account, Payment payment, Refund refund, Call cause) {
        boolean failed = refund.status() == Refund.Status.FAILED;
        account.refunds.find(refund.id()).ifPresent(shown -> {
            var before = shown.statusUntilItEnds();
            account.events.send(payment.event("refund.updated", cause), shown, cause, true, before);
            account.events.send(payment.event("charge.refund.updated", cause), shown, cause, failed, before);
            if (failed) {
                account.events.send("refund.failed", shown, payment, cause);
            }
        });
    }
}
