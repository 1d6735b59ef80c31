package dev.chargeonce.shop.payment.books;

import dev.chargeonce.shop.contract.PaymentEvent.PartialRefundFailed;
import dev.chargeonce.shop.messaging.envelope.PoisonMessageException;
import dev.chargeonce.shop.messaging.outbox.Outbox;
import dev.chargeonce.shop.payment.calls.Call;
import dev.chargeonce.shop.payment.calls.CallQueue;
import dev.chargeonce.shop.payment.gateway.RefundResult;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The partial refunds of paid orders. Those of one order are made one after another, under its payment's lock. */
@Service
@Transactional
public class PartialRefunds {
    private final PaymentRepository payments;
    private final CallQueue calls;
    private final Outbox outbox;
    private final JdbcClient jdbc;

    /** One that has not ended. It has the gateway's id once the gateway has accepted it. */
    public record Part(
            UUID id, String chargeId, long amount, @Nullable String refundId) {}

    PartialRefunds(PaymentRepository payments, CallQueue calls, Outbox outbox, JdbcClient jdbc) {
        this.payments = payments;
        this.calls = calls;
        this.outbox = outbox;
        this.jdbc = jdbc;
    }

    /** Records the intent to refund. A repeat changes nothing. */
    public void request(UUID orderId, UUID partId, long amount) {
        if (payments.findById(orderId)
                .filter(payment -> payment.status() == Payment.Status.CHARGED)
                .isEmpty()) {
            throw new PoisonMessageException("The order " + orderId + " has no charge to refund");
        }
        boolean idle = next(orderId).isEmpty();
        int added = jdbc.sql("""
                insert into partial_refunds (id, order_id, status, amount) values (?, ?, 'OPEN', ?)
                on conflict do nothing
                """).params(partId, orderId, amount).update();
        if (added == 1 && idle) {
            calls.add(orderId, Call.Kind.PARTIAL_REFUND);
        }
    }

    public Optional<Part> next(UUID orderId) {
        return jdbc.sql("""
                select r.id, p.charge_id, r.amount, r.refund_id from partial_refunds r join payments p using (order_id)
                where order_id = ? and r.status = 'OPEN' order by r.requested_at limit 1
                """).param(orderId).query(Part.class).optional();
    }

    /** Takes a result unless the refund has ended. */
    public void record(UUID orderId, Part part, RefundResult result) {
        var unused = payments.findById(orderId).orElseThrow();
        if (result instanceof RefundResult.Pending pending) {
            update(part, "OPEN", pending.refundId());
        } else if (result instanceof RefundResult.Refunded refunded && update(part, "SUCCEEDED", refunded.refundId())) {
            goOn(orderId);
        } else if (result instanceof RefundResult.Refused refused && update(part, "FAILED", part.refundId())) {
            outbox.send(new PartialRefundFailed(
                    orderId, "The refund of " + part.amount() + " failed: " + refused.reason()));
            goOn(orderId);
        }
    }

    private boolean update(Part part, String status, @Nullable String refundId) {
        return jdbc.sql("update partial_refunds set status = ?, refund_id = ? where id = ? and status = 'OPEN'")
                        .param(status)
                        .param(refundId)
                        .param(part.id())
                        .update()
                == 1;
    }

    private void goOn(UUID orderId) {
        calls.remove(orderId, Call.Kind.PARTIAL_REFUND);
        next(orderId).ifPresent(any -> calls.add(orderId, Call.Kind.PARTIAL_REFUND));
    }
}
