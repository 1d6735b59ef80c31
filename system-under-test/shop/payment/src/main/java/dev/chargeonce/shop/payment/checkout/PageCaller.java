package dev.chargeonce.shop.payment.checkout;

import dev.chargeonce.shop.messaging.Backoff;
import dev.chargeonce.shop.payment.books.Payment;
import dev.chargeonce.shop.payment.calls.Call;
import dev.chargeonce.shop.payment.calls.CallQueue;
import dev.chargeonce.shop.payment.gateway.UnknownOutcomeException;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;

/** Makes one attempt at opening or closing a payment page. */
@Component
@WhenHosted
public class PageCaller {
    private static final Logger log = LoggerFactory.getLogger(PageCaller.class);

    private final PageProvider provider;
    private final Checkouts checkouts;
    private final CallQueue calls;
    private final Backoff backoff;

    PageCaller(PageProvider provider, Checkouts checkouts, CallQueue calls, Backoff backoff) {
        this.provider = provider;
        this.checkouts = checkouts;
        this.calls = calls;
        this.backoff = backoff;
    }

    public void attempt(Call call) {
        UUID orderId = call.orderId();
        try {
            if (call.kind() == Call.Kind.OPEN_PAGE) {
                open(orderId);
            } else {
                checkouts.beginClosing(orderId).ifPresent(page -> checkouts.endClosing(orderId, provider.close(page)));
            }
        } catch (UnknownOutcomeException | DataAccessException | TransactionException e) {
            log.warn("The outcome is unknown: {}", e.toString());
            calls.retryLater(call, e.toString(), backoff.after(call.attempts()));
        }
    }

    private void open(UUID orderId) {
        checkouts
                .find(orderId)
                .filter(Payment::awaitsCustomer)
                .ifPresentOrElse(
                        payment -> checkouts.opened(orderId, provider.open(orderId, payment.bill())),
                        () -> calls.remove(orderId, Call.Kind.OPEN_PAGE));
    }
}
