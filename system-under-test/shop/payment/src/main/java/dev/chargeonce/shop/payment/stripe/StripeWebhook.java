package dev.chargeonce.shop.payment.stripe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.stripe.exception.EventDataObjectDeserializationException;
import com.stripe.exception.SignatureVerificationException;
import com.stripe.model.Event;
import com.stripe.model.Refund;
import com.stripe.net.Webhook;
import dev.chargeonce.shop.messaging.envelope.Cause;
import dev.chargeonce.shop.payment.books.Refunds;
import dev.chargeonce.shop.payment.gateway.GatewaySettings;
import java.util.Optional;
import java.util.UUID;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** Finishes a pending refund when Stripe tells of it. The news may come twice, early, or never. */
@RestController
@ConditionalOnProperty(name = "shop.gateway.provider", havingValue = "stripe")
class StripeWebhook {
    private final Refunds refunds;
    private final String secret;

    StripeWebhook(Refunds refunds, GatewaySettings settings) {
        this.refunds = refunds;
        this.secret = requireNonNull(settings.webhookSecret(), "Stripe needs shop.gateway.webhook-secret");
    }

    @PostMapping("/webhooks/stripe")
    void receive(@RequestBody byte[] body, @RequestHeader("Stripe-Signature") String signature)
            throws EventDataObjectDeserializationException {
        Event event = verified(new String(body, UTF_8), signature);
        // "Unsafe" allows an API version other than the library's. The few fields read here are in every version.
        if (event.getType().startsWith("refund.")
                && event.getDataObjectDeserializer().deserializeUnsafe() instanceof Refund refund) {
            orderOf(refund)
                    .ifPresent(orderId -> Cause.of(event.getId(), null)
                            .run(
                                    orderId,
                                    "RefundWebhook",
                                    () -> refunds.record(orderId, StripeGateway.resultOf(refund))));
        }
    }

    // A refund made by hand in Stripe's dashboard names no order.
    private static Optional<UUID> orderOf(Refund refund) {
        return Optional.ofNullable(refund.getMetadata())
                .map(metadata -> metadata.get(StripeGateway.ORDER_ID))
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
