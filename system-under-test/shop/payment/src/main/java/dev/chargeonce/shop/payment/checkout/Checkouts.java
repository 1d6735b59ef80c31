package dev.chargeonce.shop.payment.checkout;

import dev.chargeonce.shop.payment.books.Charges;
import dev.chargeonce.shop.payment.books.Payment;
import dev.chargeonce.shop.payment.books.PaymentRepository;
import dev.chargeonce.shop.payment.calls.Call;
import dev.chargeonce.shop.payment.calls.CallQueue;
import dev.chargeonce.shop.payment.gateway.ChargeResult;
import dev.chargeonce.shop.payment.gateway.Page;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** What can happen to a payment while it waits for the customer. Each method locks it first. */
@Service
@Transactional
@WhenHosted
public class Checkouts {
    private static final ChargeResult CLOSED = new ChargeResult.Declined("The payment page was closed");

    private final PaymentRepository payments;
    private final Charges charges;
    private final CallQueue calls;

    public Checkouts(PaymentRepository payments, Charges charges, CallQueue calls) {
        this.payments = payments;
        this.charges = charges;
        this.calls = calls;
    }

    public Optional<Payment> find(UUID orderId) {
        return payments.findById(orderId);
    }

    public void opened(UUID orderId, Page page) {
        payments.findById(orderId).orElseThrow().offer(page);
        calls.remove(orderId, Call.Kind.OPEN_PAGE);
    }

    /** The page that must be closed at the gateway. A payment that has none yet ends here, before it gets one. */
    public Optional<Page> beginClosing(UUID orderId) {
        Payment payment = payments.findById(orderId).orElseThrow();
        Optional<Page> page = payment.page().filter(any -> payment.awaitsCustomer());
        if (page.isEmpty()) {
            endClosing(orderId, true);
        }
        return page;
    }

    public void endClosing(UUID orderId, boolean closed) {
        if (payments.findById(orderId).orElseThrow().awaitsCustomer() && closed) {
            charges.record(orderId, CLOSED);
        }
        calls.remove(orderId, Call.Kind.CLOSE_PAGE);
    }

    /** Takes the provider's word on how a page has ended. A spare page, of an attempt that got no reply, counts for nothing. */
    public void ended(UUID orderId, String pageId, ChargeResult result) {
        payments.findById(orderId)
                .flatMap(Payment::page)
                .filter(page -> page.id().equals(pageId))
                .ifPresent(page -> charges.record(orderId, result));
    }

    /** Ends a payment that takes the shop's confirmation, unless that may be under way. */
    public void abandoned(UUID orderId, String reason) {
        payments.findById(orderId)
                .filter(Payment::awaitsCustomer)
                .ifPresent(payment -> charges.record(orderId, new ChargeResult.Declined(reason)));
    }

    public void attemptFailed(UUID orderId, String reason) {
        payments.findById(orderId).ifPresent(payment -> payment.noteFailedAttempt(reason));
    }

    public void approved(UUID orderId, String paymentKey) {
        if (payments.findById(orderId)
                .filter(payment -> payment.approve(paymentKey))
                .isPresent()) {
            calls.add(orderId, Call.Kind.CHARGE);
        }
    }
}
