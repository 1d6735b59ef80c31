package dev.chargeonce.workload;

import dev.chargeonce.fault.FlowOffer;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.scenario.Operation;
import dev.chargeonce.scenario.Operation.SetUp;
import dev.chargeonce.scenario.Operation.Verb;
import dev.chargeonce.scenario.Operations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;

/**
 * Draws a few customers, each with an order and what they do next, and interleaves them. No customer refers to another,
 * so whichever of them jqwik takes away, what is left is a workload.
 */
final class WorkloadArbitrary {
    private static final int MOST_CUSTOMERS = 4;
    private static final int MOST_ACTS = 4;
    private static final int LONGEST_GAP = 3;

    /** No sum of these is 100. An order that is refunded in full may get a status that the system file does not list. */
    private static final List<Integer> PERCENTS = List.of(30, 60);

    /** {@code gap} is the time since the customer's last operation, which only puts the operations in order. */
    private record Timing(int gap, boolean atOnce) {}

    private record Deed(Verb verb, int percent, Timing timing) {}

    private record Customer(String flow, boolean shares, Timing timing, List<Deed> deeds) {}

    private record Timed(int time, boolean atOnce, Operation operation) {}

    private final SystemShape system;
    private final List<String> flows;

    WorkloadArbitrary(SystemShape system, List<String> flows) {
        this.system = system;
        this.flows = flows;
    }

    Arbitrary<Operations> workloads() {
        List<Tuple.Tuple2<Integer, Arbitrary<Customer>>> byWeight = flows.stream()
                .map(flow -> Tuple.of(weightOf(flow), customers(flow)))
                .toList();
        Arbitrary<List<Customer>> customers = listOf(Arbitraries.frequencyOf(byWeight), 1, MOST_CUSTOMERS);
        return Combinators.combine(customers, Arbitraries.of(SetUp.SHARED, SetUp.SCARCE))
                .as(this::interleave);
    }

    /** The first flow is the main one, and one that can give money back has the most to show. */
    private int weightOf(String flow) {
        FlowOffer offer = system.offerOf(flow);
        return (flow.equals(flows.get(0)) ? 3 : 1)
                + (offer.cancel().isPresent() || offer.refund().isPresent() ? 1 : 0);
    }

    private Arbitrary<Customer> customers(String flow) {
        Arbitrary<List<Deed>> deeds = listOf(
                Combinators.combine(verbs(flow), Arbitraries.of(PERCENTS), timings())
                        .as(Deed::new),
                0,
                system.offerOf(flow).refund().isPresent() ? MOST_ACTS : MOST_ACTS / 2);
        Arbitrary<Boolean> shares = Arbitraries.frequency(Tuple.of(1, false), Tuple.of(4, true));
        return Combinators.combine(shares, timings(), deeds)
                .as((sharing, timing, later) -> new Customer(flow, sharing, timing, later));
    }

    /** jqwik shortens a list only at its ends. An element that can shrink to nothing can also go from the middle. */
    private static <T> Arbitrary<List<T>> listOf(Arbitrary<T> elements, int least, int most) {
        Arbitrary<Boolean> isThere = Arbitraries.frequency(Tuple.of(1, false), Tuple.of(99, true));
        return Combinators.combine(isThere, elements)
                .as((there, element) -> Optional.of(element).filter(any -> there))
                .list()
                .ofMinSize(least)
                .ofMaxSize(most)
                .withSizeDistribution(RandomDistribution.uniform())
                .map(list -> list.stream().flatMap(Optional::stream).toList());
    }

    private Arbitrary<Verb> verbs(String flow) {
        FlowOffer offer = system.offerOf(flow);
        List<Tuple.Tuple2<Integer, Verb>> verbs = new ArrayList<>(List.of(Tuple.of(1, Verb.AWAIT)));
        if (offer.repeats()) {
            verbs.add(Tuple.of(1, Verb.REPEAT));
        }
        offer.cancel().ifPresent(any -> verbs.add(Tuple.of(2, Verb.CANCEL)));
        offer.refund()
                .ifPresent(any -> verbs.addAll(List.of(Tuple.of(5, Verb.REFUND), Tuple.of(2, Verb.REPEAT_REFUND))));
        return Arbitraries.frequency(verbs);
    }

    private static Arbitrary<Timing> timings() {
        return Combinators.combine(
                        Arbitraries.of(
                                IntStream.rangeClosed(0, LONGEST_GAP).boxed().toList()),
                        Arbitraries.of(false, true))
                .as(Timing::new);
    }

    private Operations interleave(List<Customer> customers, SetUp wanted) {
        List<Timed> timeline = new ArrayList<>();
        for (int index = 0; index < customers.size(); index++) {
            Customer customer = customers.get(index);
            String order = String.valueOf((char) ('a' + index));
            int time = customer.timing.gap;
            timeline.add(new Timed(
                    time,
                    customer.timing.atOnce,
                    new Operation.Place(order, customer.flow, setUpOf(customer, customers, wanted))));
            boolean takesAnyShare = system.offerOf(customer.flow)
                    .refund()
                    .filter(FlowOffer.FollowUp::takesAnyShare)
                    .isPresent();
            for (Deed deed : customer.deeds) {
                time += deed.timing.gap;
                Integer percent = deed.verb == Verb.REFUND && takesAnyShare ? deed.percent : null;
                timeline.add(new Timed(time, deed.timing.atOnce, new Operation.Act(deed.verb, order, percent)));
            }
        }
        timeline.sort(Comparator.comparingInt(Timed::time));
        FairTurns turns = new FairTurns(system);
        timeline.forEach(timed -> turns.addIfFair(timed.operation, timed.atOnce));
        return turns.operations();
    }

    /** To share takes two whose set-ups are alike. */
    private SetUp setUpOf(Customer customer, List<Customer> all, SetUp wanted) {
        for (SetUp setUp : wanted == SetUp.SCARCE ? List.of(SetUp.SCARCE, SetUp.SHARED) : List.of(SetUp.SHARED)) {
            Optional<String> own = kindOfSetUp(customer, setUp);
            long sharers = all.stream()
                    .filter(other -> kindOfSetUp(other, setUp).equals(own))
                    .count();
            if (own.isPresent() && sharers > 1) {
                return setUp;
            }
        }
        return SetUp.OWN;
    }

    private Optional<String> kindOfSetUp(Customer customer, SetUp setUp) {
        FlowOffer offer = system.offerOf(customer.flow);
        return (setUp == SetUp.SCARCE ? offer.scarceSetUp() : offer.sharedSetUp()).filter(any -> customer.shares);
    }
}
