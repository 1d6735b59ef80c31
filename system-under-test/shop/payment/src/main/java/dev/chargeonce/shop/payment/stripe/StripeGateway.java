package dev.chargeonce.shop.payment.stripe;

import com.stripe.StripeClient;
import com.stripe.exception.CardException;
import com.stripe.exception.InvalidRequestException;
import com.stripe.exception.StripeException;
import com.stripe.model.PaymentIntent;
import com.stripe.model.Refund;
import com.stripe.model.StripeError;
import com.stripe.net.RequestOptions;
import com.stripe.param.PaymentIntentCreateParams;
import com.stripe.param.PaymentIntentListParams;
import com.stripe.param.RefundCreateParams;
import com.stripe.param.RefundListParams;
import dev.chargeonce.shop.contract.Bill;
import dev.chargeonce.shop.payment.gateway.ChargeResult;
import dev.chargeonce.shop.payment.gateway.Gateway;
import dev.chargeonce.shop.payment.gateway.GatewaySettings;
import dev.chargeonce.shop.payment.gateway.RefundResult;
import dev.chargeonce.shop.payment.gateway.UnknownOutcomeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Component;

/** Charges with a confirmed payment intent, and refunds against it. */
@Component
@ConditionalOnProperty(name = "shop.gateway.provider", havingValue = "stripe")
class StripeGateway implements Gateway {
    static final String ORDER_ID = "order_id";
    private static final String REQUEST = "request";
    private static final String LEFT_NOTHING = "Stripe failed, and has no record of the call";
    private static final Duration KEY_LIFETIME = Duration.ofHours(24);

    private final StripeClient stripe;
    private final String currency;

    interface Lookup<T> {
        T get() throws StripeException;
    }

    StripeGateway(GatewaySettings settings) {
        this.currency = settings.currency();
        this.stripe = clientFor(settings);
    }

    static StripeClient clientFor(GatewaySettings settings) {
        return StripeClient.builder()
                .setApiKey(settings.secretKey())
                .setApiBase(settings.url().toString())
                .setConnectTimeout((int) settings.connectTimeout().toMillis())
                .setReadTimeout((int) settings.readTimeout().toMillis())
                // The worker retries, so that one attempt fits in one lease.
                .setMaxNetworkRetries(0)
                .build();
    }

    @Override
    public ChargeResult charge(UUID orderId, Bill bill, String idempotencyKey) {
        var params = PaymentIntentCreateParams.builder()
                .setAmount(bill.amount())
                .setCurrency(currency)
                .setPaymentMethod(bill.paymentMethod())
                .addPaymentMethodType("card")
                .setConfirm(true)
                // The customer is not there to answer a challenge, so a card that needs one is declined.
                .setErrorOnRequiresAction(true)
                .putMetadata(ORDER_ID, orderId.toString())
                .build();
        try {
            PaymentIntent first = stripe.v1().paymentIntents().create(params, under(idempotencyKey));
            // The key replays the first answer for ever, so one that decided nothing is followed by a fresh look.
            return resultOf(
                    first.getStatus().equals("succeeded")
                            ? first
                            : lookUp(() -> stripe.v1().paymentIntents().retrieve(first.getId())));
        } catch (StripeException e) {
            return isStoredFailure(e) ? findCharge(orderId) : new ChargeResult.Declined(definiteRefusal(e));
        }
    }

    @Override
    public RefundResult refund(UUID orderId, String chargeId, long amount, String idempotencyKey) {
        var params = RefundCreateParams.builder()
                .setPaymentIntent(chargeId)
                .setAmount(amount)
                .putMetadata(REQUEST, idempotencyKey)
                .putMetadata(ORDER_ID, orderId.toString())
                .build();
        try {
            return resultOf(stripe.v1().refunds().create(params, under(idempotencyKey)));
        } catch (StripeException e) {
            return isStoredFailure(e)
                    ? findRefund(chargeId, idempotencyKey)
                    : new RefundResult.Refused(definiteRefusal(e));
        }
    }

    @Override
    public RefundResult checkRefund(String chargeId, String refundId) {
        return resultOf(lookUp(() -> stripe.v1().refunds().retrieve(refundId)));
    }

    // A list is exact, while a search may lag. The key is still stored, so the call is no older than keys get.
    private ChargeResult findCharge(UUID orderId) {
        var recent = PaymentIntentListParams.builder()
                .setCreated(PaymentIntentListParams.Created.builder()
                        .setGte(Instant.now().minus(KEY_LIFETIME).getEpochSecond())
                        .build())
                .setLimit(100L)
                .build();
        for (PaymentIntent intent :
                lookUp(() -> stripe.v1().paymentIntents().list(recent)).autoPagingIterable()) {
            if (orderId.toString().equals(intent.getMetadata().get(ORDER_ID))) {
                return resultOf(intent);
            }
        }
        return new ChargeResult.Declined(LEFT_NOTHING);
    }

    private RefundResult findRefund(String chargeId, String idempotencyKey) {
        var ofCharge = RefundListParams.builder().setPaymentIntent(chargeId).build();
        for (Refund refund : lookUp(() -> stripe.v1().refunds().list(ofCharge)).autoPagingIterable()) {
            if (idempotencyKey.equals(refund.getMetadata().get(REQUEST))) {
                return resultOf(refund);
            }
        }
        return new RefundResult.Refused(LEFT_NOTHING);
    }

    static <T> T lookUp(Lookup<T> lookup) {
        try {
            return lookup.get();
        } catch (StripeException e) {
            throw new UnknownOutcomeException(e);
        }
    }

    // Only a replay shows that the 500 is Stripe's own, and that no attempt under the key can still take effect.
    private static boolean isStoredFailure(StripeException e) {
        return Objects.equals(e.getStatusCode(), 500)
                && Optional.ofNullable(e.getStripeError())
                        .map(StripeError::getLastResponse)
                        .flatMap(response -> response.headers().firstValue("Idempotent-Replayed"))
                        .isPresent();
    }

    static RefundResult resultOf(Refund refund) {
        return switch (refund.getStatus()) {
            case "succeeded" -> new RefundResult.Refunded(refund.getId());
            case "failed", "canceled" ->
                new RefundResult.Refused(Objects.requireNonNullElse(refund.getFailureReason(), refund.getStatus()));
            default -> new RefundResult.Pending(refund.getId());
        };
    }

    private static ChargeResult resultOf(PaymentIntent intent) {
        return switch (intent.getStatus()) {
            case "succeeded" -> new ChargeResult.Charged(intent.getId());
            case "requires_payment_method", "canceled" -> new ChargeResult.Declined(intent.getStatus());
            default -> throw new UnknownOutcomeException(intent.getId() + " is " + intent.getStatus());
        };
    }

    // Only these judge the request itself. A 401, 409, 429 or 5xx says nothing of an earlier attempt under the key.
    private static String definiteRefusal(StripeException e) {
        boolean invalid = e instanceof InvalidRequestException
                && Set.of(400, 404).contains(e.getStatusCode())
                && !"rate_limit".equals(e.getCode());
        if (!invalid && !(e instanceof CardException)) {
            throw new UnknownOutcomeException(e);
        }
        return Objects.requireNonNullElse(e.getCode(), "invalid_request");
    }

    private static RequestOptions under(String idempotencyKey) {
        return RequestOptions.builder().setIdempotencyKey(idempotencyKey).build();
    }
}
