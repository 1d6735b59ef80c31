package dev.chargeonce.shop.payment.gateway;

/** The gateway's answer to a refund. */
public sealed interface RefundResult {
    record Refunded(String refundId) implements RefundResult {}

    /** Accepted, to succeed or fail later. */
    record Pending(String refundId) implements RefundResult {}

    record Refused(String reason) implements RefundResult {}
}
