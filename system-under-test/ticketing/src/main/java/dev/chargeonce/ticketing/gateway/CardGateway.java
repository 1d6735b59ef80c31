package dev.chargeonce.ticketing.gateway;

import com.stripe.StripeClient;
import com.stripe.exception.CardException;
import com.stripe.exception.InvalidRequestException;
import com.stripe.exception.StripeException;
import com.stripe.model.PaymentIntent;
import com.stripe.net.RequestOptions;
import com.stripe.param.PaymentIntentCreateParams;
import com.stripe.service.PaymentIntentService;
import java.util.Objects;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Authorizes, captures and voids card payments. Never call it inside a transaction. */
@Component
public class CardGateway {
    private interface Call {
        PaymentIntent send(RequestOptions options) throws StripeException;
    }

    private static final Logger log = LoggerFactory.getLogger(CardGateway.class);

    private final PaymentIntentService intents;
    private final String currency;

    CardGateway(GatewaySettings settings) {
        int timeoutMillis = Math.toIntExact(settings.timeout().toMillis());
        this.currency = settings.currency();
        this.intents = StripeClient.builder()
                .setApiBase(settings.url().toString())
                .setApiKey(settings.secretKey())
                .setMaxNetworkRetries(0) // The jobs retry, and they survive a restart.
                .setConnectTimeout(timeoutMillis)
                .setReadTimeout(timeoutMillis)
                .build()
                .v1()
                .paymentIntents();
    }

    public Answer authorize(UUID bookingId, long amount, String paymentMethod) {
        var params = PaymentIntentCreateParams.builder()
                .putMetadata("booking_id", bookingId.toString())
                .setAmount(amount)
                .setCurrency(currency)
                .addPaymentMethodType("card")
                .setPaymentMethod(paymentMethod)
                .setCaptureMethod(PaymentIntentCreateParams.CaptureMethod.MANUAL)
                .setConfirm(true)
                .setErrorOnRequiresAction(true)
                .build();
        return ask(bookingId + ":authorize", "requires_capture", options -> intents.create(params, options));
    }

    public Answer capture(UUID bookingId, String authorizationId) {
        return finish(
                bookingId + ":capture",
                authorizationId,
                "succeeded",
                options -> intents.capture(authorizationId, options));
    }

    /** Each try after a refusal has a key of its own, or Stripe would only replay the refusal. */
    public Answer voidAuthorization(UUID bookingId, String authorizationId, int refusals) {
        return finish(
                bookingId + ":void:" + refusals,
                authorizationId,
                "canceled",
                options -> intents.cancel(authorizationId, options));
    }

    // Stripe also refuses what is already so: a capture whose key it has forgotten, a void of a lapsed authorization.
    private Answer finish(String key, String authorizationId, String wantedStatus, Call call) {
        return ask(key, wantedStatus, options -> {
            try {
                return call.send(options);
            } catch (InvalidRequestException refusal) {
                PaymentIntent intent = intents.retrieve(authorizationId);
                if (wantedStatus.equals(intent.getStatus())) {
                    return intent;
                }
                throw refusal;
            }
        });
    }

    private static Answer ask(String key, String wantedStatus, Call call) {
        try {
            PaymentIntent intent =
                    call.send(RequestOptions.builder().setIdempotencyKey(key).build());
            if (wantedStatus.equals(intent.getStatus())) {
                return new Answer.Done(intent.getId());
            }
            log.warn("Call {} left {} as {}", key, intent.getId(), intent.getStatus());
        } catch (StripeException e) {
            if (isDefinite(e)) {
                return new Answer.Refused(Objects.requireNonNullElse(e.getCode(), "invalid_request"));
            }
            log.warn("Call {} has an unknown outcome: {}", key, e.toString());
        }
        return new Answer.Unknown();
    }

    // A timeout, 409, 429 or 5xx says nothing of what an earlier call under the same key did.
    private static boolean isDefinite(StripeException e) {
        return e instanceof CardException
                || (e instanceof InvalidRequestException
                        && e.getStatusCode() != 429
                        && !"rate_limit".equals(e.getCode()));
    }
}
