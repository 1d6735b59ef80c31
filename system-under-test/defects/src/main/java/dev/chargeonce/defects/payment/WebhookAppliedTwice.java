package dev.chargeonce.defects.payment;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.messaging.outbox.Outbox;
import dev.chargeonce.shop.payment.books.Payment;
import dev.chargeonce.shop.payment.books.PaymentRepository;
import dev.chargeonce.shop.payment.books.Refunds;
import dev.chargeonce.shop.payment.calls.CallQueue;
import dev.chargeonce.shop.payment.checkout.HostedCharges;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Books the money each time that it is told of it. */
@Defect(name = "webhook-applied-twice")
class WebhookAppliedTwice extends HostedCharges {
    WebhookAppliedTwice(
            PaymentRepository payments,
            Refunds refunds,
            CallQueue calls,
            Outbox outbox,
            JdbcClient jdbc,
            Environment settings) {
        super(payments, refunds, calls, outbox, jdbc);
        HostedStripe.require(settings);
    }

    @Override
    protected boolean isNews(Payment locked) {
        return true;
    }
}
