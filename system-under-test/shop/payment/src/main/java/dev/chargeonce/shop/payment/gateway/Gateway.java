package dev.chargeonce.shop.payment.gateway;

import dev.chargeonce.shop.contract.Bill;
import java.util.UUID;

/** A payment provider. A call repeated under the same key has no second effect. */
public interface Gateway {
    /** Throws {@link UnknownOutcomeException} unless the answer is definite, as do the other calls. */
    ChargeResult charge(UUID orderId, Bill bill, String idempotencyKey);

    RefundResult refund(UUID orderId, String chargeId, long amount, String idempotencyKey);

    /** Asks after a refund that the gateway has accepted as pending. */
    RefundResult checkRefund(String chargeId, String refundId);
}
