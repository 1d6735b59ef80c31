package dev.chargeonce.shop.inventory;

import dev.chargeonce.shop.contract.InventoryEvent.StockRejected;
import dev.chargeonce.shop.contract.InventoryEvent.StockReleased;
import dev.chargeonce.shop.contract.InventoryEvent.StockReserved;
import dev.chargeonce.shop.contract.Parcel;
import dev.chargeonce.shop.messaging.outbox.Outbox;
import java.util.UUID;
import org.springframework.stereotype.Service;

/** The saga's stock step, run in the inbox's transaction. A repeat gets the first result. */
@Service
class Reservations {
    private final ReservationRepository reservations;
    private final Stock stock;
    private final Outbox outbox;

    Reservations(ReservationRepository reservations, Stock stock, Outbox outbox) {
        this.reservations = reservations;
        this.stock = stock;
        this.outbox = outbox;
    }

    void reserve(UUID orderId, Parcel parcel) {
        StepOutcome outcome = reservations
                .findById(orderId)
                .orElseGet(() -> take(orderId, parcel))
                .outcome();
        if (outcome.wasDone()) {
            outbox.send(new StockReserved(orderId, parcel));
        } else if (outcome == StepOutcome.REFUSED) {
            outbox.send(new StockRejected(orderId, "Out of stock"));
        }
    }

    void release(UUID orderId) {
        Reservation reservation =
                reservations.findById(orderId).orElseGet(() -> reservations.save(Reservation.stopped(orderId)));
        if (reservation.undo()) {
            reservation.returnTo(stock);
        }
        outbox.send(new StockReleased(orderId));
    }

    private Reservation take(UUID orderId, Parcel parcel) {
        StepOutcome outcome = stock.reserve(parcel.sku(), parcel.quantity()) ? StepOutcome.DONE : StepOutcome.REFUSED;
        return reservations.save(new Reservation(orderId, outcome, parcel.sku(), parcel.quantity()));
    }
}
