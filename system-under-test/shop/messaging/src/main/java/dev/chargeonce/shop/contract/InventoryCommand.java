package dev.chargeonce.shop.contract;

import java.util.UUID;

/** What the orchestrator asks of the inventory service. */
public sealed interface InventoryCommand extends Payload {
    @Override
    default String topic() {
        return Topics.INVENTORY_COMMANDS;
    }

    record ReserveStock(UUID orderId, Parcel parcel) implements InventoryCommand {}

    record ReleaseStock(UUID orderId) implements InventoryCommand {}

    record CreateShipment(UUID orderId, Parcel parcel) implements InventoryCommand {}

    record CancelShipment(UUID orderId) implements InventoryCommand {}
}
