package dev.chargeonce.shop.contract;

import java.util.UUID;

/** What has happened to an order's money. */
public sealed interface PaymentEvent extends Payload {
    @Override
    default String topic() {
        return Topics.PAYMENT_EVENTS;
    }

    record PaymentCharged(UUID orderId, long amount, Parcel parcel) implements PaymentEvent {}

    record PaymentDeclined(UUID orderId, String reason) implements PaymentEvent {}

    /** The customer is owed nothing more. The amount is 0 if there was no charge, and then there never will be. */
    record PaymentRefunded(UUID orderId, long amount) implements PaymentEvent {}

    record RefundFailed(UUID orderId, String reason) implements PaymentEvent {}

    record PartialRefundFailed(UUID orderId, String reason) implements PaymentEvent {}
}
