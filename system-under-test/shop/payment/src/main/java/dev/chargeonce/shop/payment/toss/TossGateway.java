package dev.chargeonce.shop.payment.toss;

import dev.chargeonce.shop.contract.Bill;
import dev.chargeonce.shop.payment.gateway.ChargeResult;
import dev.chargeonce.shop.payment.gateway.Gateway;
import dev.chargeonce.shop.payment.gateway.GatewaySettings;
import dev.chargeonce.shop.payment.gateway.RefundResult;
import dev.chargeonce.shop.payment.gateway.UnknownOutcomeException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.http.MediaType;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.stereotype.Component;
import org.springframework.web.client.HttpClientErrorException;
import org.springframework.web.client.HttpServerErrorException;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

/** Confirms the payment that the customer began at Toss's checkout, and cancels it in part or in full. */
@Component
@ConditionalOnProperty(name = "shop.gateway.provider", havingValue = "toss")
public class TossGateway implements Gateway {
    private static final String IDEMPOTENCY_KEY = "Idempotency-Key";
    private static final Set<String> DECLINES = Set.of(
            "REJECT_CARD_PAYMENT",
            "REJECT_CARD_COMPANY",
            "REJECT_ACCOUNT_PAYMENT",
            "INVALID_REQUEST",
            "DUPLICATED_ORDER_ID",
            "NOT_FOUND_PAYMENT",
            "NOT_FOUND_PAYMENT_SESSION");
    private static final Set<String> REFUND_REFUSALS = Set.of(
            "INVALID_REQUEST",
            "NOT_FOUND_PAYMENT",
            "NOT_CANCELABLE_PAYMENT",
            "NOT_CANCELABLE_AMOUNT",
            "ALREADY_CANCELED_PAYMENT",
            "EXCEED_MAX_REFUND_DUE");

    private final RestClient toss;

    record Failure(@Nullable String code) {}

    public TossGateway(GatewaySettings settings) {
        var connections = new SimpleClientHttpRequestFactory();
        connections.setConnectTimeout(settings.connectTimeout());
        connections.setReadTimeout(settings.readTimeout());
        this.toss = RestClient.builder()
                .baseUrl(settings.url())
                .requestFactory(connections)
                .defaultHeaders(headers -> headers.setBasicAuth(settings.secretKey(), ""))
                .build();
    }

    @Override
    public ChargeResult charge(UUID orderId, Bill bill, String idempotencyKey) {
        try {
            return confirm(bill, idempotencyKey);
        } catch (UnknownOutcomeException e) {
            // The key may replay a 500 for ever. Toss approves a payment only once, so a new key is safe.
            if (isInternalError(e)) {
                return confirm(bill, UUID.randomUUID().toString());
            }
            throw e;
        }
    }

    private ChargeResult confirm(Bill bill, String idempotencyKey) {
        try {
            return read(confirmation(bill).header(IDEMPOTENCY_KEY, idempotencyKey))
                    .chargeResult();
        } catch (UnknownOutcomeException e) {
            String code = codeOf(e).orElseThrow(() -> e);
            return DECLINES.contains(code) ? new ChargeResult.Declined(code) : lookUp(bill);
        }
    }

    @Override
    public RefundResult refund(UUID orderId, String chargeId, long amount, String idempotencyKey) {
        String reason = "Refund " + idempotencyKey;
        try {
            return cancel(chargeId, idempotencyKey, Map.of("cancelReason", reason, "cancelAmount", amount));
        } catch (UnknownOutcomeException e) {
            if (isInternalError(e)) {
                return findOrCancel(chargeId, reason, amount);
            }
            return new RefundResult.Refused(
                    codeOf(e).filter(REFUND_REFUSALS::contains).orElseThrow(() -> e));
        }
    }

    // The key may replay a 500 for ever. Under a new one, the stated balance stops a second cancel.
    private RefundResult findOrCancel(String chargeId, String reason, long amount) {
        TossPayment payment = find(chargeId);
        return payment.cancelFor(reason)
                .map(payment::refundResult)
                .orElseGet(() -> cancel(
                        chargeId,
                        UUID.randomUUID().toString(),
                        Map.of(
                                "cancelReason",
                                reason,
                                "cancelAmount",
                                amount,
                                "refundableAmount",
                                payment.balanceAmount())));
    }

    private RefundResult cancel(String chargeId, String idempotencyKey, Map<String, Object> body) {
        TossPayment payment = read(toss.post()
                .uri("/v1/payments/{paymentKey}/cancel", chargeId)
                .header(IDEMPOTENCY_KEY, idempotencyKey)
                .contentType(MediaType.APPLICATION_JSON)
                .body(body));
        return payment.refundResult(payment.lastTransactionKey());
    }

    final TossPayment find(String paymentKey) {
        return read(toss.get().uri("/v1/payments/{paymentKey}", paymentKey));
    }

    private static boolean isInternalError(UnknownOutcomeException e) {
        return e.getCause() instanceof HttpServerErrorException.InternalServerError;
    }

    @Override
    public RefundResult checkRefund(String chargeId, String refundId) {
        return find(chargeId).refundResult(refundId);
    }

    protected final RestClient.RequestBodySpec confirmation(Bill bill) {
        return toss.post()
                .uri("/v1/payments/confirm")
                .contentType(MediaType.APPLICATION_JSON)
                .body(Map.of(
                        "paymentKey", bill.paymentMethod(), "orderId", bill.checkoutId(), "amount", bill.amount()));
    }

    // Only a payment that is found, and has ended, is an answer. Finding nothing leaves the outcome unknown.
    private ChargeResult lookUp(Bill bill) {
        TossPayment payment = read(toss.get().uri("/v1/payments/orders/{orderId}", bill.checkoutId()));
        if (!payment.paymentKey().equals(bill.paymentMethod())) {
            throw new UnknownOutcomeException("The checkout's latest payment is another one");
        }
        return payment.chargeResult();
    }

    private static TossPayment read(RestClient.RequestHeadersSpec<?> request) {
        try {
            return Optional.ofNullable(request.retrieve().body(TossPayment.class))
                    .orElseThrow(() -> new UnknownOutcomeException("The reply is empty"));
        } catch (RestClientException e) {
            throw new UnknownOutcomeException(e);
        }
    }

    /** Toss's error code, if the reply was about the payment itself and not about the call. */
    private static Optional<String> codeOf(UnknownOutcomeException e) {
        if (e.getCause() instanceof HttpClientErrorException reply
                && Set.of(400, 403, 404).contains(reply.getStatusCode().value())) {
            return Optional.ofNullable(reply.getResponseBodyAs(Failure.class)).map(Failure::code);
        }
        return Optional.empty();
    }
}
