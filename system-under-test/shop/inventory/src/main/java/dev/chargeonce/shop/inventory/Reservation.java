package dev.chargeonce.shop.inventory;

import static java.util.Objects.requireNonNull;

import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Stock set aside for an order. */
@Entity
@Table(name = "reservations")
class Reservation extends StepRecord {
    private @Nullable String sku;
    private int quantity;

    protected Reservation() {}

    Reservation(UUID orderId, StepOutcome outcome, @Nullable String sku, int quantity) {
        super(orderId, outcome);
        this.sku = sku;
        this.quantity = quantity;
    }

    static Reservation stopped(UUID orderId) {
        return new Reservation(orderId, StepOutcome.STOPPED, null, 0);
    }

    void returnTo(Stock stock) {
        stock.release(requireNonNull(sku), quantity);
    }
}
