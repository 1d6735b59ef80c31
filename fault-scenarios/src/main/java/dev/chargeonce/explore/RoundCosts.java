package dev.chargeonce.explore;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.plan.Case;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How long a round will take on the machine: a guess at first, and then what such rounds have taken. */
final class RoundCosts {
    private static final double GUESS_FOR_A_ROUND_MS = 500;
    private static final double GUESS_FOR_A_RESTART_MS = 2_000;
    private static final double GUESS_FOR_AN_ORDER_MS = 50;

    /** Skipped time is nearly free, but strides grow only slowly. */
    private static final double SKIPPED_MS_FOR_EACH_ROOT_OF_A_WAIT = 4;

    private static final double LONGEST_SKIPPED_WAIT_MS = 10_000;

    /** In a round of so many, the orders are most of the cost. */
    private static final int ORDERS_THAT_SHOW_THEIR_COST = 20;

    /** Rounds that differ in neither take about as long. {@code onStack} has the actions that reach past a message. */
    record Sort(Set<FaultKind> onStack, Duration longestWait) {
        static Sort of(Case leader) {
            return new Sort(
                    leader.faults().stream()
                            .map(Fault::kind)
                            .filter(kind -> kind.reach().compareTo(Reach.PROCESS) >= 0)
                            .collect(toSet()),
                    leader.longestWait());
        }
    }

    private final boolean skipsTime;
    private final Map<Sort, Double> seenMs = new HashMap<>();
    private final Map<Sort, Double> firedShare = new HashMap<>();
    private double orderMs = GUESS_FOR_AN_ORDER_MS;
    private boolean orderMsIsSeen;

    RoundCosts(boolean skipsTime) {
        this.skipsTime = skipsTime;
    }

    double of(List<Case> round) {
        return besideItsOrders(round.get(0)) + orderMs * ordersIn(round);
    }

    /**
     * How many orders take as long as the rest of such a round. Up to that, more of them are cheap. A wait that is skipped
     * has no room, as each order in it makes every stride dearer.
     */
    int ordersThatFitInTheWaitOf(Case leader) {
        return skipsTime ? 0 : (int) (besideItsOrders(leader) / orderMs);
    }

    /** A held step keeps the keys behind it from theirs, so some sorts of round do only a part of what they set out to. */
    double shareThatFires(Case leader) {
        return firedShare.getOrDefault(Sort.of(leader), 1.0);
    }

    void learn(List<Case> round, int fired, Duration took) {
        firedShare.merge(
                Sort.of(round.get(0)), (fired + 1.0) / (round.size() + 1), (earlier, now) -> (earlier + now) / 2);
        int orders = ordersIn(round);
        if (orders >= ORDERS_THAT_SHOW_THEIR_COST) {
            double atMost = Math.max(1, (took.toMillis() - GUESS_FOR_A_ROUND_MS) / orders);
            orderMs = orderMsIsSeen ? Math.min(orderMs, atMost) : Math.min(2 * orderMs, atMost);
            orderMsIsSeen = true;
        }
        double rest = Math.max(GUESS_FOR_A_ROUND_MS, took.toMillis() - orderMs * orders);
        seenMs.merge(Sort.of(round.get(0)), rest, (earlier, now) -> (earlier + now) / 2);
    }

    private double besideItsOrders(Case leader) {
        Sort sort = Sort.of(leader);
        double waitMs = (double) sort.longestWait.toMillis();
        if (skipsTime) {
            waitMs = Math.min(LONGEST_SKIPPED_WAIT_MS, SKIPPED_MS_FOR_EACH_ROOT_OF_A_WAIT * Math.sqrt(waitMs));
        }
        return seenMs.getOrDefault(
                sort, GUESS_FOR_A_ROUND_MS + (sort.onStack.isEmpty() ? 0 : GUESS_FOR_A_RESTART_MS) + waitMs);
    }

    private static int ordersIn(List<Case> round) {
        return round.size() + round.get(0).bystanders().count();
    }
}
