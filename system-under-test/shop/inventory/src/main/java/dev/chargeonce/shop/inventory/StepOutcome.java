package dev.chargeonce.shop.inventory;

/** What became of an order's reservation or shipment. */
enum StepOutcome {
    DONE,
    REFUSED,
    UNDONE,
    /** The compensation came first. This mark stops the step when it arrives. */
    STOPPED;

    boolean wasDone() {
        return this == DONE || this == UNDONE;
    }
}
