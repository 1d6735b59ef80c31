package dev.chargeonce.shop.contract;

import java.util.UUID;

/** What a message says. Its record's simple name is the message's type on the wire. */
public sealed interface Payload permits OrderEvent, PaymentCommand, PaymentEvent, InventoryCommand, InventoryEvent {
    UUID orderId();

    String topic();
}
