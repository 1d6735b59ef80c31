package dev.chargeonce.defects.payment;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.payment.books.Charges;
import dev.chargeonce.shop.payment.books.PaymentRepository;
import dev.chargeonce.shop.payment.calls.CallQueue;
import dev.chargeonce.shop.payment.checkout.Checkouts;
import java.util.UUID;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Takes the webhook that came last for the latest, so a first card's failure can undo the second card's payment. */
@Defect(name = "stale-webhook-wins")
class StaleWebhookWins extends Checkouts {
    private final JdbcClient jdbc;

    StaleWebhookWins(
            PaymentRepository payments, Charges charges, CallQueue calls, JdbcClient jdbc, Environment settings) {
        super(payments, charges, calls);
        HostedStripe.require(settings);
        this.jdbc = jdbc;
    }

    @Override
    public void attemptFailed(UUID orderId, String reason) {
        jdbc.sql("update payments set status = 'REQUESTED', awaits_customer = true, reason = ? where order_id = ?")
                .params(reason, orderId)
                .update();
    }
}
