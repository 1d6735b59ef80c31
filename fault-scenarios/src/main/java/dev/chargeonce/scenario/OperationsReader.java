package dev.chargeonce.scenario;

import dev.chargeonce.fault.FlowOffer;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.Labels;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import dev.chargeonce.scenario.Operation.SetUp;
import dev.chargeonce.scenario.Operation.Verb;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a scenario's {@code workload}, and refuses an operation that the system file has no request for. */
final class OperationsReader {
    private static final int MOST_OPERATIONS = 100;
    private static final int MOST_REFUNDS_OF_AN_ORDER = 10;
    private static final List<String> VERBS = Stream.concat(
                    Stream.of("order", "together"), Stream.of(Verb.values()).map(Labels::of))
            .toList();
    private static final String[] FIELDS =
            Stream.concat(VERBS.stream(), Stream.of("flow", "setup", "percent")).toArray(String[]::new);

    private final SystemShape system;
    private final Map<String, String> flowOfOrder = new HashMap<>();
    private final Map<String, Integer> refundsOfOrder = new HashMap<>();
    private final Set<String> cancelled = new HashSet<>();

    private OperationsReader(SystemShape system) {
        this.system = system;
    }

    static Operations read(Value workload, SystemShape system) {
        OperationsReader reader = new OperationsReader(system);
        Operations read =
                new Operations(workload.items().stream().map(reader::turn).toList());
        if (read.isEmpty() || read.all().size() > MOST_OPERATIONS) {
            throw workload.error("a workload has from 1 to " + MOST_OPERATIONS + " operations");
        }
        return read;
    }

    private List<Operation> turn(Value item) {
        if (item.fields(FIELDS).find("together").isEmpty()) {
            return List.of(operation(item));
        }
        List<Value> items = item.fields("together").items("together");
        if (items.isEmpty()) {
            throw item.error("'together' needs operations");
        }
        return items.stream().map(this::operation).toList();
    }

    private Operation operation(Value item) {
        String word = item.fields(FIELDS).onlyOneOf(VERBS);
        if (word.equals("together")) {
            throw item.error("'together' cannot stand within 'together'");
        }
        if (word.equals("order")) {
            return place(item.fields("order", "flow", "setup"));
        }
        Verb verb = Stream.of(Verb.values())
                .filter(each -> Labels.of(each).equals(word))
                .findFirst()
                .orElseThrow();
        return act(verb, verb == Verb.REFUND ? item.fields(word, "percent") : item.fields(word));
    }

    private Operation place(Fields fields) {
        Value order = fields.get("order");
        String flow = fields.get("flow").oneOf("flow", system.offers().keySet());
        if (flowOfOrder.putIfAbsent(order.text(), flow) != null) {
            throw order.error("there is an order '" + order.text() + "' already; 'repeat' sends it again");
        }
        SetUp setUp = fields.find("setup")
                .map(value -> value.constant("set-up", EnumSet.allOf(SetUp.class)))
                .orElse(SetUp.OWN);
        FlowOffer offer = system.offerOf(flow);
        if (setUp != SetUp.OWN && offer.sharedSetUp().isEmpty()) {
            throw fields.get("setup")
                    .error("orders of the flow '" + flow + "' cannot share a set-up, as the flow changes it or the"
                            + " system file tells orders apart by it");
        }
        if (setUp == SetUp.SCARCE && offer.scarceSetUp().isEmpty()) {
            throw fields.get("setup").error("the flow '" + flow + "' has no 'scarce' in the system file");
        }
        return new Operation.Place(order.text(), flow, setUp);
    }

    private Operation act(Verb verb, Fields fields) {
        Value order = fields.get(Labels.of(verb));
        String flow = flowOfOrder.get(order.text());
        if (flow == null) {
            throw order.error("no order '" + order.text() + "' comes before this");
        }
        Optional<Integer> percent = fields.find("percent").map(value -> value.number(1, 100));
        lack(verb, order.text(), system.offerOf(flow), percent.isPresent()).ifPresent(what -> {
            throw order.error("an order of the flow '" + flow + "' has no " + what);
        });
        return new Operation.Act(verb, order.text(), percent.orElse(null));
    }

    private Optional<String> lack(Verb verb, String order, FlowOffer offer, boolean hasPercent) {
        return switch (verb) {
            case AWAIT -> Optional.empty();
            case REPEAT -> unless(offer.repeats(), "idempotency key, so it cannot be repeated");
            case CANCEL ->
                unless(offer.cancel().isPresent(), "request that cancels it")
                        .or(() -> unless(
                                cancelled.add(order)
                                        || offer.cancel().orElseThrow().repeats(),
                                "cancel that may be sent twice"));
            case REFUND -> {
                int nth = refundsOfOrder.merge(order, 1, Integer::sum);
                yield unless(offer.refund().isPresent(), "request for a partial refund")
                        .or(() -> unless(
                                offer.refund().orElseThrow().takesAnyShare() || (nth == 1 && !hasPercent),
                                "refund that sends ${refund} under a key of its own, such as ${uuid2}, so it takes"
                                        + " one 'refund', with no 'percent'"))
                        .or(() -> unless(
                                nth <= MOST_REFUNDS_OF_AN_ORDER,
                                "room for more than " + MOST_REFUNDS_OF_AN_ORDER + " refunds"));
            }
            case REPEAT_REFUND ->
                unless(
                        refundsOfOrder.containsKey(order)
                                && offer.refund().orElseThrow().repeats(),
                        "earlier refund that may be sent again");
        };
    }

    private static Optional<String> unless(boolean isThere, String what) {
        return isThere ? Optional.empty() : Optional.of(what);
    }
}
