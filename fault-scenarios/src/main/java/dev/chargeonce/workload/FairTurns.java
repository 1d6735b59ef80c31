package dev.chargeonce.workload;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.fault.FlowOffer;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.scenario.Operation;
import dev.chargeonce.scenario.Operation.Verb;
import dev.chargeonce.scenario.Operations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds a workload, and leaves out each operation whose right outcome the system file does not tell. */
final class FairTurns {
    private final SystemShape system;
    private final List<List<Operation>> turns = new ArrayList<>();
    private final Map<String, FlowOffer> offerOfOrder = new HashMap<>();

    FairTurns(SystemShape system) {
        this.system = system;
    }

    void addIfFair(Operation operation, boolean atOnce) {
        boolean joins = atOnce && !turns.isEmpty();
        if (operation instanceof Operation.Place place) {
            offerOfOrder.put(place.order(), system.offerOf(place.flow()));
        } else if (!isFair((Operation.Act) operation, joins ? turns.get(turns.size() - 1) : List.of())) {
            return;
        }
        if (!joins) {
            turns.add(new ArrayList<>());
        }
        turns.get(turns.size() - 1).add(operation);
    }

    Operations operations() {
        return new Operations(turns.stream().map(List::copyOf).toList());
    }

    private boolean isFair(Operation.Act act, List<Operation> sameTurn) {
        FlowOffer offer = requireNonNull(offerOfOrder.get(act.order()));
        List<Operation> earlier = operations().all();
        // Once a part has gone back, a fee may be a share of the price or of the rest.
        boolean hasFee = offer.cancel().filter(FlowOffer.FollowUp::keepsAFee).isPresent()
                || offer.refund().filter(FlowOffer.FollowUp::keepsAFee).isPresent();
        boolean refunded = has(earlier, Verb.REFUND, act.order());
        return switch (act.verb()) {
            case AWAIT, REPEAT -> true;
            case CANCEL ->
                !(hasFee && refunded)
                        && (offer.cancel().orElseThrow().repeats() || !has(earlier, Verb.CANCEL, act.order()));
            case REFUND ->
                !(hasFee && has(sameTurn, Verb.CANCEL, act.order()))
                        && (offer.refund().orElseThrow().takesAnyShare() || !refunded);
            case REPEAT_REFUND -> refunded && offer.refund().orElseThrow().repeats();
        };
    }

    static boolean has(List<Operation> operations, Verb verb, String order) {
        return operations.stream()
                .anyMatch(each -> each instanceof Operation.Act act
                        && act.verb() == verb
                        && act.order().equals(order));
    }
}
