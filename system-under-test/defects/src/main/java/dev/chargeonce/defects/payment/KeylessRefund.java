package dev.chargeonce.defects.payment;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.messaging.outbox.Outbox;
import dev.chargeonce.shop.payment.books.Payment;
import dev.chargeonce.shop.payment.books.PaymentRepository;
import dev.chargeonce.shop.payment.books.Refund;
import dev.chargeonce.shop.payment.books.RefundRepository;
import dev.chargeonce.shop.payment.books.Refunds;
import dev.chargeonce.shop.payment.calls.CallQueue;
import dev.chargeonce.shop.payment.gateway.Gateway;
import java.util.UUID;

/** Refunds inside the listener's transaction, under a random key. After a crash, it refunds again. */
@Defect(name = "keyless-refund")
class KeylessRefund extends Refunds {
    private final Outbox outbox;
    private final Gateway gateway;

    KeylessRefund(
            PaymentRepository payments, RefundRepository refunds, CallQueue calls, Outbox outbox, Gateway gateway) {
        super(payments, refunds, calls, outbox);
        this.outbox = outbox;
        this.gateway = gateway;
    }

    @Override
    protected void begin(Payment payment, Refund refund) {
        refund.settle(gateway.refund(
                refund.orderId(),
                payment.chargeId(),
                refund.amount(),
                UUID.randomUUID().toString()));
        refund.outcome().ifPresentOrElse(outbox::send, () -> super.begin(payment, refund));
    }
}
