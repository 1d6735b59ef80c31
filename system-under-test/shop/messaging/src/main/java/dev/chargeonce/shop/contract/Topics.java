package dev.chargeonce.shop.contract;

import java.util.List;

/** The shop's Kafka topics. */
public final class Topics {
    public static final String ORDER_EVENTS = "order-events";
    public static final String PAYMENT_COMMANDS = "payment-commands";
    public static final String PAYMENT_EVENTS = "payment-events";
    public static final String INVENTORY_COMMANDS = "inventory-commands";
    public static final String INVENTORY_EVENTS = "inventory-events";
    public static final List<String> ALL =
            List.of(ORDER_EVENTS, PAYMENT_COMMANDS, PAYMENT_EVENTS, INVENTORY_COMMANDS, INVENTORY_EVENTS);

    private Topics() {}

    public static String deadLettersOf(String topic) {
        return topic + ".DLT";
    }
}
