package dev.chargeonce.shop.contract;

import java.util.UUID;

/** What has happened to an order. */
public sealed interface OrderEvent extends Payload {
    @Override
    default String topic() {
        return Topics.ORDER_EVENTS;
    }

    /** Starts a choreographed saga. */
    record OrderPlaced(UUID orderId, Bill bill, Parcel parcel) implements OrderEvent {}

    /** A choreographed saga has passed its deadline: every service undoes its step, or never takes it. */
    record OrderAbandoned(UUID orderId) implements OrderEvent {}

    /** In a choreographed saga, the customer has cancelled a paid order. */
    record CancellationAccepted(UUID orderId, long fee) implements OrderEvent {}

    /** In a choreographed saga, the customer has been promised a part of a paid order back. */
    record PartialRefundAccepted(UUID orderId, UUID partId, long amount) implements OrderEvent {}

    record OrderConfirmed(UUID orderId, String customer, long amount) implements OrderEvent {}

    record ReceiptIssued(UUID orderId, String customer, long amount) implements OrderEvent {}

    record OrderCancelled(UUID orderId) implements OrderEvent {}
}
