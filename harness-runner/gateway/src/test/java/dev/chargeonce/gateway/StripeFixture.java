package dev.chargeonce.gateway;

import com.stripe.StripeClient;
import com.stripe.exception.StripeException;
import com.stripe.model.PaymentIntent;
import com.stripe.model.Refund;
import com.stripe.net.RequestOptions;
import com.stripe.net.Webhook;
import com.stripe.param.PaymentIntentCreateParams;
import com.stripe.param.PaymentIntentCreateParams.CaptureMethod;
import com.stripe.param.RefundCreateParams;
import com.stripe.service.PaymentIntentService;
import com.stripe.service.RefundService;
import com.stripe.service.V1Services;
import org.junit.jupiter.api.BeforeEach;

/** The gateway, as Stripe's own client sees it. */
abstract class StripeFixture extends GatewayFixture {
    V1Services stripe;
    PaymentIntentService intents;
    RefundService refunds;

    @Override
    String dialect() {
        return "stripe";
    }

    @BeforeEach
    void connect() {
        stripe = StripeClient.builder()
                .setApiKey("sk_test_hidden")
                .setApiBase(url(gateway.address()))
                .setMaxNetworkRetries(0)
                .build()
                .v1();
        intents = stripe.paymentIntents();
        refunds = stripe.refunds();
    }

    static PaymentIntentCreateParams.Builder pay(String card) {
        return PaymentIntentCreateParams.builder()
                .setAmount(4200L)
                .setCurrency("usd")
                .setPaymentMethod(card)
                .setConfirm(true)
                .putMetadata("order", "주문 7&8");
    }

    static RequestOptions key(String key) {
        return RequestOptions.builder().setIdempotencyKey(key).build();
    }

    PaymentIntent charge(String key) throws StripeException {
        return intents.create(pay("pm_card_visa").build(), key(key));
    }

    String authorize(String card) throws StripeException {
        return intents.create(pay(card).setCaptureMethod(CaptureMethod.MANUAL).build())
                .getId();
    }

    Refund refund(String intentId, Long amount) throws StripeException {
        return refunds.create(RefundCreateParams.builder()
                .setPaymentIntent(intentId)
                .setAmount(amount)
                .build());
    }

    /** Checks the signature and unpacks the object with Stripe's own code. */
    <T> T objectOf(String type, Class<T> kind) throws StripeException {
        var webhook = webhook(type);
        var event = Webhook.constructEvent(webhook.body(), webhook.signature(), SECRET);
        return kind.cast(event.getDataObjectDeserializer().getObject().orElseThrow());
    }
}
