package dev.chargeonce.shop.contract;

import java.util.UUID;

/** What has happened to an order's goods. */
public sealed interface InventoryEvent extends Payload {
    @Override
    default String topic() {
        return Topics.INVENTORY_EVENTS;
    }

    record StockReserved(UUID orderId, Parcel parcel) implements InventoryEvent {}

    record StockRejected(UUID orderId, String reason) implements InventoryEvent {}

    /** The order holds no stock, and never will. */
    record StockReleased(UUID orderId) implements InventoryEvent {}

    record ShipmentCreated(UUID orderId) implements InventoryEvent {}

    record ShipmentFailed(UUID orderId, String reason) implements InventoryEvent {}

    /** The order has no shipment, and never will. */
    record ShipmentCancelled(UUID orderId) implements InventoryEvent {}
}
