package dev.chargeonce.rental.billing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.rental.support.Database;
import dev.chargeonce.rental.support.Defect;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Makes a payment's intent, or voids it. */
final class PaymentCalls implements Worker.Calls {
    private static final Set<String> TOO_LATE_TO_VOID = Set.of("processing", "succeeded");
    private static final long CLOCK_MARGIN_SECONDS = 3600;

    private final Database database;
    private final Stripe stripe;
    private final Payments payments;

    PaymentCalls(Database database, Stripe stripe, Payments payments) {
        this.database = database;
        this.stripe = stripe;
        this.payments = payments;
    }

    @Override
    public void make(UUID id, boolean triedBefore) throws IOException, SQLException, InterruptedException {
        Payment payment = database.get(sql -> Payment.lock(sql, id));
        if (payment.status() == Payment.Status.NEW) {
            open(payment, triedBefore);
        } else if (payment.waiting() && payment.cancelWanted()) {
            cancel(payment);
        }
    }

    private void open(Payment payment, boolean triedBefore) throws IOException, SQLException, InterruptedException {
        // Stripe forgets a key after a day, and may store an error under it, so the key alone is not enough.
        Optional<JsonNode> earlier = triedBefore
                ? stripe.find(
                        "/v1/payment_intents?created%5Bgte%5D=" + (payment.createdAt() - CLOCK_MARGIN_SECONDS),
                        "rental",
                        payment.id())
                : Optional.empty();
        JsonNode intent = earlier.isPresent() ? earlier.get() : create(payment);
        String status = intent.path("status").asText();
        database.change(sql -> {
            Payment current = Payment.lock(sql, payment.id());
            if (status.equals("succeeded")) {
                payments.paid(sql, current, intent);
            } else if (status.equals("canceled")) {
                payments.voided(sql, current);
            } else if (status.equals("requires_payment_method") && !payment.inBrowser()) {
                payments.cardFailed(sql, current);
            } else {
                payments.opened(sql, current, intent);
            }
        });
    }

    private JsonNode create(Payment payment) throws IOException, InterruptedException {
        String form = "amount=" + payment.amount() + "&currency=eur&metadata%5Brental%5D=" + payment.id();
        if (!payment.inBrowser()) {
            form += "&confirm=true&off_session=true&payment_method=" + Stripe.encode(payment.card());
        }
        String key = "pay-" + payment.id();
        return stripe.post(
                "/v1/payment_intents",
                form,
                () -> Defect.KEY_HAS_FRESH_TOKEN.planted() ? key + "-" + UUID.randomUUID() : key);
    }

    /** If it is too late, the webhook books the payment, and that starts its refund. */
    private void cancel(Payment payment) throws IOException, SQLException, InterruptedException {
        String path = "/v1/payment_intents/" + payment.intent();
        String status = stripe.get(path).path("status").asText();
        if (TOO_LATE_TO_VOID.contains(status)) {
            if (!Defect.CANCEL_WHILE_SETTLING.planted()) {
                return;
            }
        } else if (!status.equals("canceled")) {
            // To void twice does no harm, and a new key gets past a stored error.
            String key = "void-" + UUID.randomUUID();
            stripe.post(path + "/cancel", "", () -> key);
        }
        database.change(sql -> payments.voided(sql, Payment.lock(sql, payment.id())));
    }
}
