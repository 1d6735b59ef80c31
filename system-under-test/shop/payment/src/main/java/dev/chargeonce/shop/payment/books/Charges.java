package dev.chargeonce.shop.payment.books;

import dev.chargeonce.shop.contract.Bill;
import dev.chargeonce.shop.contract.Parcel;
import dev.chargeonce.shop.messaging.outbox.Outbox;
import dev.chargeonce.shop.payment.calls.Call;
import dev.chargeonce.shop.payment.calls.CallQueue;
import dev.chargeonce.shop.payment.gateway.ChargeResult;
import java.util.Optional;
import java.util.UUID;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The saga's payment step. */
@Service
@ConditionalOnProperty(name = "shop.checkout", havingValue = "direct", matchIfMissing = true)
@Transactional
public class Charges {
    private final PaymentRepository payments;
    private final Refunds refunds;
    private final CallQueue calls;
    private final Outbox outbox;

    public Charges(PaymentRepository payments, Refunds refunds, CallQueue calls, Outbox outbox) {
        this.payments = payments;
        this.refunds = refunds;
        this.calls = calls;
        this.outbox = outbox;
    }

    /** Records the intent to charge. A repeat gets the first result. */
    public void request(UUID orderId, Bill bill, Parcel parcel) {
        payments.findById(orderId)
                .ifPresentOrElse(
                        payment -> payment.outcome().ifPresent(outbox::send),
                        () -> begin(Payment.requested(orderId, bill, parcel)));
    }

    /** What to send to the gateway, if the charge has not ended. */
    public Optional<Bill> outstanding(UUID orderId) {
        return payments.findById(orderId)
                .filter(payment -> payment.status() == Payment.Status.REQUESTED)
                .map(Payment::bill);
    }

    public void record(UUID orderId, ChargeResult result) {
        Payment payment = payments.findById(orderId).orElseThrow();
        if (payment.settle(result)) {
            calls.remove(orderId, Call.Kind.CHARGE);
            payment.outcome().ifPresent(outbox::send);
            refunds.resume(payment);
        }
    }

    protected void begin(Payment payment) {
        payments.save(payment);
        calls.add(payment.orderId(), Call.Kind.CHARGE);
    }
}
