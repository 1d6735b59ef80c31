package dev.chargeonce.shop.payment.checkout;

import dev.chargeonce.shop.messaging.outbox.Outbox;
import dev.chargeonce.shop.payment.books.Charges;
import dev.chargeonce.shop.payment.books.Payment;
import dev.chargeonce.shop.payment.books.PaymentRepository;
import dev.chargeonce.shop.payment.books.Refunds;
import dev.chargeonce.shop.payment.calls.Call;
import dev.chargeonce.shop.payment.calls.CallQueue;
import dev.chargeonce.shop.payment.gateway.ChargeResult;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The saga's payment step, when it is the customer who pays. */
@Service
@Transactional
@WhenHosted
public class HostedCharges extends Charges {
    private final PaymentRepository payments;
    private final CallQueue calls;
    private final JdbcClient jdbc;

    public HostedCharges(PaymentRepository payments, Refunds refunds, CallQueue calls, Outbox outbox, JdbcClient jdbc) {
        super(payments, refunds, calls, outbox);
        this.payments = payments;
        this.calls = calls;
        this.jdbc = jdbc;
    }

    @Override
    protected void begin(Payment payment) {
        payment.awaitCustomer();
        payments.save(payment);
        calls.add(payment.orderId(), Call.Kind.OPEN_PAGE);
    }

    @Override
    public void record(UUID orderId, ChargeResult result) {
        Payment payment = payments.findById(orderId).orElseThrow();
        if (result instanceof ChargeResult.Charged && isNews(payment)) {
            jdbc.sql("insert into takings (order_id, amount) values (?, ?)")
                    .params(orderId, payment.bill().amount())
                    .update();
        }
        super.record(orderId, result);
    }

    protected boolean isNews(Payment locked) {
        return locked.status() == Payment.Status.REQUESTED;
    }
}
