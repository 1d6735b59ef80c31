package dev.chargeonce.ticketing.gateway;

import com.stripe.StripeClient;
import com.stripe.exception.CardException;
import com.stripe.exception.InvalidRequestException;
import com.stripe.exception.StripeException;
import com.stripe.model.PaymentIntent;
import com.stripe.model.StripeError;
import com.stripe.net.RequestOptions;
import com.stripe.param.PaymentIntentCreateParams;
import com.stripe.param.PaymentIntentListParams;
import com.stripe.service.PaymentIntentService;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Authorizes, captures and voids card payments. Never call it inside a transaction. */
@Component
public class CardGateway {
    private interface Call {
        /** Null if Stripe has failed for good, and has made nothing. */
        @Nullable
        PaymentIntent send(RequestOptions options) throws StripeException;
    }

    private static final String BOOKING_ID = "booking_id";
    private static final Duration KEY_LIFETIME = Duration.ofHours(24);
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
                .putMetadata(BOOKING_ID, bookingId.toString())
                .setAmount(amount)
                .setCurrency(currency)
                .addPaymentMethodType("card")
                .setPaymentMethod(paymentMethod)
                .setCaptureMethod(PaymentIntentCreateParams.CaptureMethod.MANUAL)
                .setConfirm(true)
                .setErrorOnRequiresAction(true)
                .build();
        return ask(bookingId + ":authorize", "requires_capture", options -> {
            try {
                return intents.create(params, options);
            } catch (StripeException e) {
                if (isStoredFailure(e)) {
                    return find(bookingId);
                }
                throw e;
            }
        });
    }

    // A list is exact, while a search may lag. The key is still stored, so the call is no older than keys get.
    private @Nullable PaymentIntent find(UUID bookingId) throws StripeException {
        var recent = PaymentIntentListParams.builder()
                .setCreated(PaymentIntentListParams.Created.builder()
                        .setGte(Instant.now().minus(KEY_LIFETIME).getEpochSecond())
                        .build())
                .setLimit(100L)
                .build();
        for (PaymentIntent intent : intents.list(recent).autoPagingIterable()) {
            if (bookingId.toString().equals(intent.getMetadata().get(BOOKING_ID))) {
                return intent;
            }
        }
        return null;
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
                return sendPastStoredFailure(call, options);
            } catch (InvalidRequestException refusal) {
                PaymentIntent intent = intents.retrieve(authorizationId);
                if (wantedStatus.equals(intent.getStatus())) {
                    return intent;
                }
                throw refusal;
            }
        });
    }

    // An authorization is captured or voided only once, so a new key is safe.
    private static @Nullable PaymentIntent sendPastStoredFailure(Call call, RequestOptions options)
            throws StripeException {
        try {
            return call.send(options);
        } catch (StripeException e) {
            if (isStoredFailure(e)) {
                return call.send(under(UUID.randomUUID().toString()));
            }
            throw e;
        }
    }

    private static RequestOptions under(String key) {
        return RequestOptions.builder().setIdempotencyKey(key).build();
    }

    // Only a replay shows that the 500 is Stripe's own, and that no attempt under the key can still take effect.
    private static boolean isStoredFailure(StripeException e) {
        return Objects.equals(e.getStatusCode(), 500)
                && Optional.ofNullable(e.getStripeError())
                        .map(StripeError::getLastResponse)
                        .flatMap(response -> response.headers().firstValue("Idempotent-Replayed"))
                        .isPresent();
    }

    private Answer ask(String key, String wantedStatus, Call call) {
        try {
            PaymentIntent first = call.send(under(key));
            if (first == null) {
                return new Answer.Refused("api_error");
            }
            // The key replays the first answer for ever, so one that decided nothing is followed by a fresh look.
            PaymentIntent intent = wantedStatus.equals(first.getStatus()) ? first : intents.retrieve(first.getId());
            if (wantedStatus.equals(intent.getStatus())) {
                return new Answer.Done(intent.getId());
            }
            if (Set.of("requires_payment_method", "canceled").contains(intent.getStatus())) {
                return new Answer.Refused(intent.getStatus());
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
