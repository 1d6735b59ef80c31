package dev.chargeonce.shop.inventory;

import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An order handed to the carrier. */
@Entity
@Table(name = "shipments")
class Shipment extends StepRecord {
    private @Nullable String address;

    protected Shipment() {}

    Shipment(UUID orderId, StepOutcome outcome, @Nullable String address) {
        super(orderId, outcome);
        this.address = address;
    }

    static Shipment stopped(UUID orderId) {
        return new Shipment(orderId, StepOutcome.STOPPED, null);
    }

    @Nullable
    String address() {
        return address;
    }
}
