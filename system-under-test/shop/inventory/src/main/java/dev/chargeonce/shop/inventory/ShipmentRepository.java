package dev.chargeonce.shop.inventory;

/** The shipments. */
interface ShipmentRepository extends StepRepository<Shipment> {}
