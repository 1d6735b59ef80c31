package dev.chargeonce.shop.payment.stripe;

import com.stripe.StripeClient;
import com.stripe.exception.CardException;
import com.stripe.exception.InvalidRequestException;
import com.stripe.exception.StripeException;
import com.stripe.model.PaymentIntent;
import com.stripe.model.Refund;
import com.stripe.net.RequestOptions;
import com.stripe.param.PaymentIntentCreateParams;
import com.stripe.param.RefundCreateParams;
import dev.chargeonce.shop.contract.Bill;
import dev.chargeonce.shop.payment.gateway.ChargeResult;
import dev.chargeonce.shop.payment.gateway.Gateway;
import dev.chargeonce.shop.payment.gateway.GatewaySettings;
import dev.chargeonce.shop.payment.gateway.RefundResult;
import dev.chargeonce.shop.payment.gateway.UnknownOutcomeException;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Component;

/** Charges with a confirmed payment intent, and refunds against it. */
@Component
@ConditionalOnProperty(name = "shop.gateway.provider", havingValue = "stripe")
class StripeGateway implements Gateway {
    static final String ORDER_ID = "order_id";

    private final StripeClient stripe;
    private final String currency;

    StripeGateway(GatewaySettings settings) {
        this.currency = settings.currency();
        this.stripe = StripeClient.builder()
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
            return resultOf(stripe.v1().paymentIntents().create(params, under(idempotencyKey)));
        } catch (StripeException e) {
            return new ChargeResult.Declined(definiteRefusal(e));
        }
    }

    @Override
    public RefundResult refund(UUID orderId, String chargeId, long amount, String idempotencyKey) {
        var params = RefundCreateParams.builder()
                .setPaymentIntent(chargeId)
                .setAmount(amount)
                .putMetadata(ORDER_ID, orderId.toString())
                .build();
        try {
            return resultOf(stripe.v1().refunds().create(params, under(idempotencyKey)));
        } catch (StripeException e) {
            return new RefundResult.Refused(definiteRefusal(e));
        }
    }

    @Override
    public RefundResult checkRefund(String chargeId, String refundId) {
        try {
            return resultOf(stripe.v1().refunds().retrieve(refundId));
        } catch (StripeException e) {
            throw new UnknownOutcomeException(e);
        }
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
        if (!"succeeded".equals(intent.getStatus())) {
            throw new UnknownOutcomeException(intent.getId() + " is " + intent.getStatus());
        }
        return new ChargeResult.Charged(intent.getId());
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
