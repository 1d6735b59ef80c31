package dev.chargeonce.shop.order.state;

/** The saga's steps, in the order in which they are taken. */
public enum Step {
    PAYMENT,
    STOCK,
    SHIPMENT;

    public boolean isBefore(Step other) {
        return compareTo(other) < 0;
    }
}
