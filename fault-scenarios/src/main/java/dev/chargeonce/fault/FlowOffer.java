package dev.chargeonce.fault;

import java.util.Optional;

/**
 * What a workload can do with an order of one flow.
 *
 * @param repeats whether the order may be sent again
 * @param sharedSetUp the same for flows whose orders can share one set-up; missing if this one's cannot
 * @param scarceSetUp the same, for a set-up that has room for only one order
 */
public record FlowOffer(
        boolean repeats,
        Optional<FollowUp> cancel,
        Optional<FollowUp> refund,
        Optional<String> sharedSetUp,
        Optional<String> scarceSetUp) {

    /**
     * A request that can be sent for an order at any time after it was placed.
     *
     * @param isOwn the flow itself sends it, so its steps are in the flow's trace
     * @param repeats whether it may be sent again
     * @param takesAnyShare it states its amount and has a key of its own, so there can be many
     * @param keepsAFee the system gives back less than it could, by a rule of its own
     */
    public record FollowUp(boolean isOwn, boolean repeats, boolean takesAnyShare, boolean keepsAFee) {}
}
