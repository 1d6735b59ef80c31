package dev.chargeonce.shop.order.saga;

import org.springframework.stereotype.Component;

/** What a customer's cancellation costs. */
@Component
public class CancellationPolicy {
    private final int feePercent;

    public CancellationPolicy(SagaSettings settings) {
        this.feePercent = settings.cancellationFeePercent();
    }

    /** A share of what the order cost when it was placed. Today's price plays no part. */
    public long feeFor(Order order) {
        return feeOn(order.bill().amount());
    }

    /** Rounds in the customer's favour. */
    protected final long feeOn(long amount) {
        return amount * feePercent / 100;
    }
}
