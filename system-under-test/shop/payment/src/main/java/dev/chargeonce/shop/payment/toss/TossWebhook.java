package dev.chargeonce.shop.payment.toss;

import dev.chargeonce.shop.messaging.envelope.Cause;
import dev.chargeonce.shop.payment.books.PaymentRepository;
import dev.chargeonce.shop.payment.books.Refunds;
import dev.chargeonce.shop.payment.gateway.Gateway;
import dev.chargeonce.shop.payment.gateway.UnknownOutcomeException;
import java.util.Optional;
import java.util.UUID;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** Toss does not sign this webhook, so it is only a reason to ask Toss about a pending refund or an open window now. */
@RestController
@ConditionalOnProperty(name = "shop.gateway.provider", havingValue = "toss")
class TossWebhook {
    private final PaymentRepository payments;
    private final Refunds refunds;
    private final Gateway gateway;
    private final Optional<TossCheckout> checkout;

    TossWebhook(PaymentRepository payments, Refunds refunds, Gateway gateway, Optional<TossCheckout> checkout) {
        this.checkout = checkout;
        this.payments = payments;
        this.refunds = refunds;
        this.gateway = gateway;
    }

    @PostMapping("/webhooks/toss")
    void receive(@RequestBody JsonNode event) {
        String paymentKey = event.at("/data/paymentKey").asString("");
        checkout.ifPresent(hosted ->
                hosted.statusChanged(paymentKey, event.at("/data/status").asString("")));
        payments.findOrderCharged(paymentKey)
                .ifPresent(orderId -> Cause.of("webhook", null).run(orderId, "RefundWebhook", () -> check(orderId)));
    }

    @ExceptionHandler(UnknownOutcomeException.class)
    ProblemDetail gatewayFailed() {
        return ProblemDetail.forStatusAndDetail(HttpStatus.SERVICE_UNAVAILABLE, "The payment could not be checked.");
    }

    private void check(UUID orderId) {
        refunds.outstanding(orderId).ifPresent(refund -> {
            if (refund.refundId() != null) {
                refunds.record(orderId, gateway.checkRefund(refund.chargeId(), refund.refundId()));
            }
        });
    }
}
