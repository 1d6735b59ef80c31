package dev.chargeonce.history;

import java.util.List;

/** What the system file lets the harness check. A property without means is "not checked", never held. */
public record Means(
        boolean gateway,
        boolean paymentRows,
        boolean refundRows,
        boolean outboxes,
        List<Effect> effects,
        List<String> invariants,
        boolean nearMissFails) {

    /** An effect other than money. Some, like a parcel already sent, stand after a refund that the client asked for. */
    public record Effect(String name, boolean keptAfterRefund) {}
}
