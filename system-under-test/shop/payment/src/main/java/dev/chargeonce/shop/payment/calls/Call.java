package dev.chargeonce.shop.payment.calls;

import java.util.UUID;

/** One attempt at a gateway call, under a lease. */
public record Call(UUID orderId, Kind kind, int attempts, String causationId, String traceparent) {
    /** The saga's step. */
    public enum Kind {
        OPEN_PAGE,
        CLOSE_PAGE,
        CHARGE,
        REFUND,
        PARTIAL_REFUND
    }
}
