package dev.chargeonce.shop.payment.worker;

import dev.chargeonce.shop.messaging.Backoff;
import dev.chargeonce.shop.payment.books.PartialRefunds;
import dev.chargeonce.shop.payment.calls.Call;
import dev.chargeonce.shop.payment.calls.CallQueue;
import dev.chargeonce.shop.payment.gateway.Gateway;
import dev.chargeonce.shop.payment.gateway.RefundResult;
import dev.chargeonce.shop.payment.gateway.UnknownOutcomeException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;

/** Makes one attempt at an order's next partial refund. */
@Component
class PartialRefundCaller {
    private static final Logger log = LoggerFactory.getLogger(PartialRefundCaller.class);

    private final Gateway gateway;
    private final PartialRefunds refunds;
    private final CallQueue calls;
    private final Backoff backoff;

    PartialRefundCaller(Gateway gateway, PartialRefunds refunds, CallQueue calls, Backoff backoff) {
        this.gateway = gateway;
        this.refunds = refunds;
        this.calls = calls;
        this.backoff = backoff;
    }

    void attempt(Call call) {
        try {
            refunds.next(call.orderId()).ifPresent(part -> refund(call, part));
        } catch (UnknownOutcomeException | DataAccessException | TransactionException e) {
            log.warn("The outcome is unknown: {}", e.toString());
            calls.retryLater(call, e.toString(), backoff.after(call.attempts()));
        }
    }

    private void refund(Call call, PartialRefunds.Part part) {
        RefundResult result = part.refundId() == null
                ? gateway.refund(call.orderId(), part.chargeId(), part.amount(), part.id() + ":refund")
                : gateway.checkRefund(part.chargeId(), part.refundId());
        refunds.record(call.orderId(), part, result);
        if (result instanceof RefundResult.Pending) {
            calls.retryLater(call, "Pending at the gateway", backoff.max());
        }
    }
}
