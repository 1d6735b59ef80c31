package dev.chargeonce.shop.payment.toss;

import dev.chargeonce.shop.contract.Bill;
import dev.chargeonce.shop.messaging.envelope.Cause;
import dev.chargeonce.shop.payment.books.PaymentRepository;
import dev.chargeonce.shop.payment.checkout.Checkouts;
import dev.chargeonce.shop.payment.checkout.PageProvider;
import dev.chargeonce.shop.payment.checkout.WhenHosted;
import dev.chargeonce.shop.payment.gateway.Page;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Component;

/** Toss's payment window. No money moves until the shop confirms what the customer has approved there. */
@Component
@WhenHosted
@ConditionalOnProperty(name = "shop.gateway.provider", havingValue = "toss")
class TossCheckout implements PageProvider {
    private static final Set<String> DEAD = Set.of("EXPIRED", "ABORTED");

    private final Checkouts checkouts;
    private final PaymentRepository payments;
    private final TossGateway toss;

    TossCheckout(Checkouts checkouts, PaymentRepository payments, TossGateway toss) {
        this.checkouts = checkouts;
        this.payments = payments;
        this.toss = toss;
    }

    /** The browser opens the window itself, and needs only the name under which Toss is to know the order. */
    @Override
    public Page open(UUID orderId, Bill bill) {
        return new Page(bill.checkoutId(), bill.checkoutId());
    }

    @Override
    public boolean close(Page page) {
        return true;
    }

    // The confirmation states the shop's own amount and order id, so Toss refuses a key that is for anything else.
    @Override
    public void customerReturned(UUID orderId, Map<String, String> query) {
        String failure = query.get("code");
        String paymentKey = query.get("paymentKey");
        if (failure != null) {
            checkouts.abandoned(orderId, failure);
        } else if (paymentKey != null) {
            checkouts.approved(orderId, paymentKey);
        }
    }

    /** The webhook is not signed, so Toss is asked before it is believed. */
    void statusChanged(String paymentKey, String claimedStatus) {
        if (DEAD.contains(claimedStatus)) {
            TossPayment payment = toss.find(paymentKey);
            payments.findOrderOfPage(payment.orderId())
                    .filter(any -> DEAD.contains(payment.status()))
                    .ifPresent(orderId -> Cause.of("webhook", null)
                            .run(orderId, "CheckoutWebhook", () -> checkouts.abandoned(orderId, payment.status())));
        }
    }
}
