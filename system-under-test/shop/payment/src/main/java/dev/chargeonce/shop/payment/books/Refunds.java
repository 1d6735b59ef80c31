package dev.chargeonce.shop.payment.books;

import dev.chargeonce.shop.messaging.outbox.Outbox;
import dev.chargeonce.shop.payment.calls.Call;
import dev.chargeonce.shop.payment.calls.CallQueue;
import dev.chargeonce.shop.payment.gateway.RefundResult;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The compensation of the payment step. It may come before, during or after the charge. */
@Service
@Transactional
public class Refunds {
    private static final Logger log = LoggerFactory.getLogger(Refunds.class);

    private final PaymentRepository payments;
    private final RefundRepository refunds;
    private final CallQueue calls;
    private final Outbox outbox;

    /** A refund that has not ended. It has the gateway's id once the gateway has accepted it. */
    public record Outstanding(
            String chargeId, long amount, @Nullable String refundId) {}

    public Refunds(PaymentRepository payments, RefundRepository refunds, CallQueue calls, Outbox outbox) {
        this.payments = payments;
        this.refunds = refunds;
        this.calls = calls;
        this.outbox = outbox;
    }

    /** Records the intent to refund. A repeat gets the first result. */
    public void request(UUID orderId, long fee) {
        Payment payment = payments.findById(orderId).orElseGet(() -> payments.save(Payment.stopped(orderId)));
        refunds.findById(orderId)
                .ifPresentOrElse(
                        refund -> refund.outcome().ifPresent(outbox::send),
                        () -> advance(payment, refunds.save(new Refund(orderId, fee))));
    }

    /** Carries on with a refund that was waiting for this charge to end. */
    public void resume(Payment payment) {
        refunds.findById(payment.orderId()).ifPresent(refund -> advance(payment, refund));
    }

    public Optional<Outstanding> outstanding(UUID orderId) {
        Payment payment = payments.findById(orderId).orElseThrow();
        return refunds.findById(orderId)
                .filter(refund -> refund.outcome().isEmpty())
                .map(refund -> new Outstanding(
                        payment.chargeId(),
                        refund.amount(),
                        refund.status() == Refund.Status.PENDING ? refund.refundId() : null));
    }

    /** Takes a result from a reply, a poll or a webhook, whichever comes first. */
    public void record(UUID orderId, RefundResult result) {
        payments.findById(orderId).flatMap(locked -> refunds.findById(orderId)).ifPresent(refund -> {
            if (refund.settle(result)) {
                log.info("The refund ends as {}", refund.status());
                calls.remove(orderId, Call.Kind.REFUND);
                refund.outcome().ifPresent(outbox::send);
            }
        });
    }

    protected void begin(Payment payment, Refund refund) {
        calls.add(refund.orderId(), Call.Kind.REFUND);
    }

    private void advance(Payment payment, Refund refund) {
        if (refund.assess(payment)) {
            refund.outcome().ifPresentOrElse(outbox::send, () -> begin(payment, refund));
        } else if (payment.awaitsCustomer()) {
            calls.add(payment.orderId(), Call.Kind.CLOSE_PAGE);
        }
    }
}
