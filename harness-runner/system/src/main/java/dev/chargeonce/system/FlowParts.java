package dev.chargeonce.system;

import dev.chargeonce.fault.FlowOffer;
import java.util.Optional;
import java.util.Set;

/**
 * A flow, taken apart for workloads.
 *
 * @param opening how many of its requests place the order; all, if the flow cannot be taken apart
 * @param sharedSetUp as in {@link FlowOffer}
 */
public record FlowParts(
        Flow flow,
        int opening,
        Optional<FollowUp> cancel,
        Optional<FollowUp> refund,
        Optional<String> sharedSetUp,
        Optional<String> scarceSetUp) {

    /**
     * A cancel or a refund.
     *
     * @param flow the one that has the request, which may be another that opens in the same way
     * @param oncePaid whether that flow sends it only to an order that it has seen paid
     * @param ownKeys the placeholders that take a new value for each refund; none if there can be only one
     */
    public record FollowUp(String flow, Instruction.Request request, boolean oncePaid, Set<String> ownKeys) {}

    /** Whether the opening itself asks for money back. */
    public boolean isAsWritten() {
        return Flow.requestsIn(flow.requests().subList(0, opening)).anyMatch(request -> request.refund() != null);
    }

    FlowOffer offer() {
        return new FlowOffer(
                flow.order().retry(), cancel.map(this::offerOf), refund.map(this::offerOf), sharedSetUp, scarceSetUp);
    }

    private FlowOffer.FollowUp offerOf(FollowUp followUp) {
        Instruction.Request request = followUp.request;
        Instruction.RefundDue due = request.refund();
        boolean takesAnyShare = !followUp.ownKeys.isEmpty();
        boolean keepsAFee = due != null
                && !takesAnyShare
                && (due.less().isPositive() || (request.cancels() && due.percent() < 100));
        return new FlowOffer.FollowUp(followUp.flow.equals(flow.name()), request.retry(), takesAnyShare, keepsAFee);
    }
}
