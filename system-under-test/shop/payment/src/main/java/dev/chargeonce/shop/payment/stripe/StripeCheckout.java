package dev.chargeonce.shop.payment.stripe;

import com.stripe.StripeClient;
import com.stripe.exception.InvalidRequestException;
import com.stripe.exception.StripeException;
import com.stripe.model.PaymentIntent;
import com.stripe.model.StripeError;
import com.stripe.model.StripeObject;
import com.stripe.model.checkout.Session;
import com.stripe.param.checkout.SessionCreateParams;
import com.stripe.param.checkout.SessionCreateParams.LineItem;
import dev.chargeonce.shop.contract.Bill;
import dev.chargeonce.shop.messaging.envelope.Cause;
import dev.chargeonce.shop.payment.checkout.Checkouts;
import dev.chargeonce.shop.payment.checkout.PageProvider;
import dev.chargeonce.shop.payment.checkout.WhenHosted;
import dev.chargeonce.shop.payment.gateway.ChargeResult;
import dev.chargeonce.shop.payment.gateway.GatewaySettings;
import dev.chargeonce.shop.payment.gateway.Page;
import dev.chargeonce.shop.payment.gateway.UnknownOutcomeException;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Component;

/** Stripe Checkout. Its signed webhooks decide, as Stripe sends each until it has been acknowledged. */
@Component
@WhenHosted
@ConditionalOnProperty(name = "shop.gateway.provider", havingValue = "stripe")
public class StripeCheckout implements PageProvider {
    private final Checkouts checkouts;
    private final GatewaySettings settings;
    private final StripeClient stripe;

    public StripeCheckout(Checkouts checkouts, GatewaySettings settings) {
        this.checkouts = checkouts;
        this.settings = settings;
        this.stripe = StripeGateway.clientFor(settings);
    }

    @Override
    public Page open(UUID orderId, Bill bill) {
        var price = LineItem.PriceData.builder()
                .setCurrency(settings.currency())
                .setUnitAmount(bill.amount())
                .setProductData(LineItem.PriceData.ProductData.builder()
                        .setName("Order " + orderId)
                        .build())
                .build();
        var params = SessionCreateParams.builder()
                .setMode(SessionCreateParams.Mode.PAYMENT)
                .addLineItem(
                        LineItem.builder().setPriceData(price).setQuantity(1L).build())
                .putMetadata(StripeGateway.ORDER_ID, orderId.toString())
                .setPaymentIntentData(SessionCreateParams.PaymentIntentData.builder()
                        .putMetadata(StripeGateway.ORDER_ID, orderId.toString())
                        .build())
                .setSuccessUrl(settings.siteUrl() + "/checkouts/" + orderId + "/return?session={CHECKOUT_SESSION_ID}")
                .build();
        try {
            // With no key of ours: a spare session does no harm, while a 500 under a fixed key would last for a day.
            Session session = stripe.v1().checkout().sessions().create(params);
            return new Page(session.getId(), session.getUrl());
        } catch (StripeException e) {
            throw new UnknownOutcomeException(e);
        }
    }

    @Override
    public boolean close(Page page) {
        try {
            stripe.v1().checkout().sessions().expire(page.id());
            return true;
        } catch (StripeException e) {
            if (e instanceof InvalidRequestException
                    && !retrieve(page.id()).getStatus().equals("open")) {
                return false;
            }
            throw new UnknownOutcomeException(e);
        }
    }

    @Override
    public void customerReturned(UUID orderId, Map<String, String> query) {
        // The webhook is on its way, whether or not the customer comes back.
    }

    /** Returns only once the news has been committed, so that Stripe sends it again otherwise. */
    public void receive(String type, StripeObject object) {
        if (object instanceof Session session) {
            resultOf(type, session).ifPresent(result -> record(session, result));
        } else if (object instanceof PaymentIntent intent && type.equals("payment_intent.payment_failed")) {
            String reason = Optional.ofNullable(intent.getLastPaymentError())
                    .map(StripeError::getCode)
                    .orElse("failed");
            StripeWebhook.orderOf(intent.getMetadata()).ifPresent(orderId -> checkouts.attemptFailed(orderId, reason));
        }
    }

    protected final Session retrieve(String sessionId) {
        return StripeGateway.lookUp(() -> stripe.v1().checkout().sessions().retrieve(sessionId));
    }

    private void record(Session session, ChargeResult result) {
        StripeWebhook.orderOf(session.getMetadata())
                .ifPresent(orderId -> Cause.of(session.getId(), null)
                        .run(orderId, "CheckoutWebhook", () -> checkouts.ended(orderId, session.getId(), result)));
    }

    // With a slow method, such as a transfer, a session completes unpaid, and a later event tells the rest.
    private static Optional<ChargeResult> resultOf(String type, Session session) {
        if (type.equals("checkout.session.expired") || type.equals("checkout.session.async_payment_failed")) {
            return Optional.of(new ChargeResult.Declined(type));
        }
        return session.getPaymentStatus().equals("paid")
                ? Optional.of(new ChargeResult.Charged(session.getPaymentIntent()))
                : Optional.empty();
    }
}
