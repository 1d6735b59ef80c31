package dev.chargeonce.shop.contract;

import java.util.UUID;

/** What the orchestrator asks of the payment service. */
public sealed interface PaymentCommand extends Payload {
    @Override
    default String topic() {
        return Topics.PAYMENT_COMMANDS;
    }

    record ChargePayment(UUID orderId, Bill bill, Parcel parcel) implements PaymentCommand {}

    /** Gives back whatever was or will be charged, less the fee. */
    record RefundPayment(UUID orderId, long fee) implements PaymentCommand {}

    /** Gives back a part of a paid order. {@code partId} tells a repeat from a further refund. */
    record RefundPart(UUID orderId, UUID partId, long amount) implements PaymentCommand {}
}
