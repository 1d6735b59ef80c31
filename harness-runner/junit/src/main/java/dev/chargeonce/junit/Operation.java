package dev.chargeonce.junit;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One thing that the client of a {@link Workload} does: {@code Operation.order("a", "pay")}, and then {@code
 * Operation.refund("a", 30)}. An order has any name that you give it.
 */
public final class Operation {
    private final String verb;
    private final String order;
    private final Map<String, Object> options;
    private final boolean atOnce;

    private Operation(String verb, String order, Map<String, Object> options, boolean atOnce) {
        this.verb = verb;
        this.order = order;
        this.options = options;
        this.atOnce = atOnce;
    }

    private static Operation of(String verb, String order) {
        return new Operation(verb, order, Map.of(), false);
    }

    public static Operation order(String order, String flow) {
        return of("order", order).with("flow", flow);
    }

    /** It has one product, customer or stock with the other shared orders whose flows set up alike. */
    public static Operation sharedOrder(String order, String flow) {
        return order(order, flow).with("setup", "shared");
    }

    /** The same, with the flow's {@code scarce} values, so that only one of them can be paid. */
    public static Operation scarceOrder(String order, String flow) {
        return order(order, flow).with("setup", "scarce");
    }

    /** Waits until the order is final. */
    public static Operation await(String order) {
        return of("await", order);
    }

    public static Operation repeat(String order) {
        return of("repeat", order);
    }

    public static Operation cancel(String order) {
        return of("cancel", order);
    }

    /** A partial refund of the share that the system file gives. */
    public static Operation refund(String order) {
        return of("refund", order);
    }

    public static Operation refund(String order, int percent) {
        return refund(order).with("percent", percent);
    }

    /** Sends the order's first refund again, under the same key. */
    public static Operation repeatRefund(String order) {
        return of("repeat-refund", order);
    }

    /** The same, sent together with the operation before it. */
    public Operation atOnce() {
        return new Operation(verb, order, options, true);
    }

    private Operation with(String option, Object value) {
        Map<String, Object> more = new LinkedHashMap<>(options);
        more.put(option, value);
        return new Operation(verb, order, more, atOnce);
    }

    boolean isAtOnce() {
        return atOnce;
    }

    /** Whether it makes sense after these: an order is placed once, and before anything is done to it. */
    boolean canFollow(Iterable<Operation> earlier) {
        String needed = verb.equals("repeat-refund") ? "refund" : "order";
        boolean isThere = false;
        for (Operation other : earlier) {
            isThere |= other.verb.equals(needed) && other.order.equals(order);
        }
        return isThere != verb.equals("order");
    }

    @Override
    public String toString() {
        Map<String, Object> fields = new LinkedHashMap<>(Map.of(verb, order));
        fields.putAll(options);
        return Fault.yaml(fields);
    }
}
