package dev.chargeonce.shop.order.state;

/** How far the whole saga has come. */
public enum OrderStatus {
    PENDING,
    CONFIRMED,
    /** Compensations are on their way. They have no deadline. */
    CANCELLING,
    CANCELLED,
    /** Every compensation has ended, and one was refused. An operator must settle it. */
    COMPENSATION_PARTIAL
}
