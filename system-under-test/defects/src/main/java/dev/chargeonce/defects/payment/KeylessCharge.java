package dev.chargeonce.defects.payment;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.messaging.outbox.Outbox;
import dev.chargeonce.shop.payment.books.Charges;
import dev.chargeonce.shop.payment.books.Payment;
import dev.chargeonce.shop.payment.books.PaymentRepository;
import dev.chargeonce.shop.payment.books.Refunds;
import dev.chargeonce.shop.payment.calls.CallQueue;
import dev.chargeonce.shop.payment.gateway.Gateway;
import java.util.UUID;

/** Charges inside the listener's transaction and then inserts. After a crash between the two, it charges again. */
@Defect(name = "keyless-charge")
class KeylessCharge extends Charges {
    private final PaymentRepository payments;
    private final Outbox outbox;
    private final Gateway gateway;

    KeylessCharge(PaymentRepository payments, Refunds refunds, CallQueue calls, Outbox outbox, Gateway gateway) {
        super(payments, refunds, calls, outbox);
        this.payments = payments;
        this.outbox = outbox;
        this.gateway = gateway;
    }

    @Override
    protected void begin(Payment payment) {
        // A random key is what stripe-java sends when it is given none.
        payment.settle(gateway.charge(
                payment.orderId(), payment.bill(), UUID.randomUUID().toString()));
        payments.save(payment).outcome().ifPresent(outbox::send);
    }
}
