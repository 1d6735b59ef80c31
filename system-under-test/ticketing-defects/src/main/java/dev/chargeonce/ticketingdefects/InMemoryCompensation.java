package dev.chargeonce.ticketingdefects;

import dev.chargeonce.ticketing.booking.BookingStatus;
import dev.chargeonce.ticketing.booking.Seats;
import dev.chargeonce.ticketing.compensation.Compensations;
import dev.chargeonce.ticketing.gateway.CardGateway;
import java.util.UUID;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Frees the seat after the commit, with no record of the intent. After a crash between the two, nothing does. */
class InMemoryCompensation implements Compensations {
    private final Executor background = new SimpleAsyncTaskExecutor("compensation-");
    private final Seats seats;
    private final CardGateway gateway;

    InMemoryCompensation(Seats seats, CardGateway gateway) {
        this.seats = seats;
        this.gateway = gateway;
    }

    @Override
    public void request(UUID bookingId, @Nullable String authorizationId) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                background.execute(() -> compensate(bookingId, authorizationId));
            }
        });
    }

    private void compensate(UUID bookingId, @Nullable String authorizationId) {
        if (authorizationId != null) {
            gateway.voidAuthorization(bookingId, authorizationId, 0);
        }
        seats.release(bookingId, BookingStatus.CANCELLED);
    }
}
