package dev.chargeonce.shop.inventory;

import dev.chargeonce.shop.contract.InventoryEvent.ShipmentCancelled;
import dev.chargeonce.shop.contract.InventoryEvent.ShipmentCreated;
import dev.chargeonce.shop.contract.InventoryEvent.ShipmentFailed;
import dev.chargeonce.shop.contract.Parcel;
import dev.chargeonce.shop.messaging.outbox.Outbox;
import java.util.UUID;
import java.util.regex.Pattern;
import org.springframework.stereotype.Service;

/** The saga's shipping step, run in the inbox's transaction. A repeat gets the first result. */
@Service
class Shipments {
    private static final Pattern POST_OFFICE_BOX = Pattern.compile("\\bP\\.?O\\.? Box\\b", Pattern.CASE_INSENSITIVE);

    private final ShipmentRepository shipments;
    private final Outbox outbox;

    Shipments(ShipmentRepository shipments, Outbox outbox) {
        this.shipments = shipments;
        this.outbox = outbox;
    }

    void create(UUID orderId, Parcel parcel) {
        StepOutcome outcome = shipments
                .findById(orderId)
                .orElseGet(() -> book(orderId, parcel.address()))
                .outcome();
        if (outcome.wasDone()) {
            outbox.send(new ShipmentCreated(orderId));
        } else if (outcome == StepOutcome.REFUSED) {
            outbox.send(new ShipmentFailed(orderId, "The carrier does not deliver to a PO box"));
        }
    }

    void cancel(UUID orderId) {
        shipments
                .findById(orderId)
                .orElseGet(() -> shipments.save(Shipment.stopped(orderId)))
                .undo();
        outbox.send(new ShipmentCancelled(orderId));
    }

    private Shipment book(UUID orderId, String address) {
        StepOutcome outcome = POST_OFFICE_BOX.matcher(address).find() ? StepOutcome.REFUSED : StepOutcome.DONE;
        return shipments.save(new Shipment(orderId, outcome, address));
    }
}
