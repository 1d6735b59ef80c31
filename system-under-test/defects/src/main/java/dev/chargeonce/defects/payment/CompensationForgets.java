package dev.chargeonce.defects.payment;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.contract.PaymentEvent.PaymentRefunded;
import dev.chargeonce.shop.messaging.outbox.Outbox;
import dev.chargeonce.shop.payment.books.Payment;
import dev.chargeonce.shop.payment.books.PaymentRepository;
import dev.chargeonce.shop.payment.books.RefundRepository;
import dev.chargeonce.shop.payment.books.Refunds;
import dev.chargeonce.shop.payment.calls.CallQueue;
import java.util.UUID;

/** Finding no charge, it reports that there is nothing to refund and leaves no mark. A late charge then stands. */
@Defect(name = "compensation-forgets")
class CompensationForgets extends Refunds {
    private final PaymentRepository payments;
    private final Outbox outbox;

    CompensationForgets(PaymentRepository payments, RefundRepository refunds, CallQueue calls, Outbox outbox) {
        super(payments, refunds, calls, outbox);
        this.payments = payments;
        this.outbox = outbox;
    }

    @Override
    public void request(UUID orderId, long fee) {
        payments.findById(orderId)
                .filter(payment -> payment.status() == Payment.Status.CHARGED)
                .ifPresentOrElse(
                        charged -> super.request(orderId, fee), () -> outbox.send(new PaymentRefunded(orderId, 0)));
    }
}
