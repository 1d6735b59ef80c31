package dev.chargeonce.shop.payment.stripe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.stripe.exception.EventDataObjectDeserializationException;
import com.stripe.exception.SignatureVerificationException;
import com.stripe.model.Event;
import com.stripe.model.Refund;
import com.stripe.model.StripeObject;
import com.stripe.net.Webhook;
import dev.chargeonce.shop.messaging.envelope.Cause;
import dev.chargeonce.shop.payment.books.Refunds;
import dev.chargeonce.shop.payment.gateway.GatewaySettings;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** Takes Stripe's news of pending refunds and of payment pages. The news may come twice, early, or never. */
@RestController
@ConditionalOnProperty(name = "shop.gateway.provider", havingValue = "stripe")
class StripeWebhook {
    private final Refunds refunds;
    private final Optional<StripeCheckout> checkout;
    private final String secret;

    StripeWebhook(Refunds refunds, Optional<StripeCheckout> checkout, GatewaySettings settings) {
        this.refunds = refunds;
        this.checkout = checkout;
        this.secret = requireNonNull(settings.webhookSecret(), "Stripe needs shop.gateway.webhook-secret");
    }

    @PostMapping("/webhooks/stripe")
    void receive(@RequestBody byte[] body, @RequestHeader("Stripe-Signature") String signature)
            throws EventDataObjectDeserializationException {
        Event event = verified(new String(body, UTF_8), signature);
        // "Unsafe" allows an API version other than the library's. The few fields read here are in every version.
        StripeObject object = event.getDataObjectDeserializer().deserializeUnsafe();
        checkout.ifPresent(hosted -> hosted.receive(event.getType(), object));
        if (event.getType().startsWith("refund.") && object instanceof Refund refund) {
            orderOf(refund.getMetadata())
                    .ifPresent(orderId -> Cause.of(event.getId(), null)
                            .run(
                                    orderId,
                                    "RefundWebhook",
                                    () -> refunds.record(orderId, StripeGateway.resultOf(refund))));
        }
    }

    // What was made by hand in Stripe's dashboard names no order.
    static Optional<UUID> orderOf(@Nullable Map<String, String> metadata) {
        return Optional.ofNullable(metadata)
                .map(entries -> entries.get(StripeGateway.ORDER_ID))
                .map(UUID::fromString);
    }

    private Event verified(String body, String signature) {
        try {
            return Webhook.constructEvent(body, signature, secret);
        } catch (SignatureVerificationException e) {
            throw new ResponseStatusException(HttpStatus.BAD_REQUEST, "The signature is wrong.", e);
        }
    }
}
