package dev.chargeonce.rental.billing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.rental.support.Database;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;
import java.util.UUID;

/** Makes a refund, unless an earlier attempt has. */
final class RefundCalls implements Worker.Calls {
    private final Database database;
    private final Stripe stripe;
    private final Refunds refunds;

    RefundCalls(Database database, Stripe stripe, Refunds refunds) {
        this.database = database;
        this.stripe = stripe;
        this.refunds = refunds;
    }

    @Override
    public void make(UUID id, boolean triedBefore) throws IOException, SQLException, InterruptedException {
        Refunds.Refund refund = database.get(sql -> Refunds.find(sql, id));
        String ofIntent = "payment_intent="
                + database.get(sql -> Payment.lock(sql, refund.payment())).intent();
        Optional<JsonNode> earlier =
                triedBefore ? stripe.find("/v1/refunds?" + ofIntent, "refund", id) : Optional.empty();
        JsonNode atStripe = earlier.isPresent()
                ? earlier.get()
                : stripe.post(
                        "/v1/refunds",
                        ofIntent + "&amount=" + refund.amount() + "&metadata%5Brefund%5D=" + id,
                        () -> "refund-" + id);
        database.change(sql -> refunds.record(sql, id, atStripe));
    }
}
