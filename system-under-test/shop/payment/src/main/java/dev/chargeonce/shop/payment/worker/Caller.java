package dev.chargeonce.shop.payment.worker;

import dev.chargeonce.shop.contract.Bill;
import dev.chargeonce.shop.messaging.Backoff;
import dev.chargeonce.shop.payment.books.Charges;
import dev.chargeonce.shop.payment.books.Refunds;
import dev.chargeonce.shop.payment.calls.Call;
import dev.chargeonce.shop.payment.calls.CallQueue;
import dev.chargeonce.shop.payment.gateway.Gateway;
import dev.chargeonce.shop.payment.gateway.RefundResult;
import dev.chargeonce.shop.payment.gateway.UnknownOutcomeException;
import java.util.Locale;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;

/** Makes one attempt at a call. No transaction is open while the gateway is thinking. */
@Component
public class Caller {
    private static final Logger log = LoggerFactory.getLogger(Caller.class);

    private final Gateway gateway;
    private final Charges charges;
    private final Refunds refunds;
    private final CallQueue calls;
    private final Backoff backoff;

    public Caller(Gateway gateway, Charges charges, Refunds refunds, CallQueue calls, Backoff backoff) {
        this.gateway = gateway;
        this.charges = charges;
        this.refunds = refunds;
        this.calls = calls;
        this.backoff = backoff;
    }

    public void attempt(Call call) {
        log.info("Attempt {} under the idempotency key {}", call.attempts(), keyOf(call));
        try {
            switch (call.kind()) {
                case CHARGE -> charges.outstanding(call.orderId()).ifPresent(bill -> charge(call, bill));
                case REFUND -> refunds.outstanding(call.orderId()).ifPresent(refund -> refund(call, refund));
                default -> throw new IllegalArgumentException(call + " has a caller of its own");
            }
        } catch (UnknownOutcomeException | DataAccessException | TransactionException e) {
            log.warn("The outcome is unknown: {}", e.toString());
            onUnknownOutcome(call, e);
        }
    }

    /** Made of the saga and the step alone, so every attempt, by any instance, sends the same key. */
    protected String keyOf(Call call) {
        return call.orderId() + ":" + call.kind().name().toLowerCase(Locale.ROOT);
    }

    protected void onUnknownOutcome(Call call, RuntimeException error) {
        calls.retryLater(call, error.toString(), backoff.after(call.attempts()));
    }

    private void charge(Call call, Bill bill) {
        charges.record(call.orderId(), gateway.charge(call.orderId(), bill, keyOf(call)));
    }

    // The key would only replay "pending" for ever, so an accepted refund is looked up by its id.
    private void refund(Call call, Refunds.Outstanding refund) {
        RefundResult result = refund.refundId() == null
                ? gateway.refund(call.orderId(), refund.chargeId(), refund.amount(), keyOf(call))
                : gateway.checkRefund(refund.chargeId(), refund.refundId());
        refunds.record(call.orderId(), result);
        if (result instanceof RefundResult.Pending) {
            calls.retryLater(call, "Pending at the gateway", backoff.max());
        }
    }
}
