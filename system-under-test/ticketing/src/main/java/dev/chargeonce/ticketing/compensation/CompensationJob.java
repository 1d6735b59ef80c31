package dev.chargeonce.ticketing.compensation;

import dev.chargeonce.ticketing.booking.BookingStatus;
import dev.chargeonce.ticketing.booking.Seats;
import dev.chargeonce.ticketing.gateway.Answer;
import dev.chargeonce.ticketing.gateway.CardGateway;
import dev.chargeonce.ticketing.jobs.Sweeper;
import java.time.Instant;
import java.util.UUID;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Carries out pending compensations. Each part is safe to repeat, so an attempt that is cut short starts over. */
@Component
class CompensationJob {
    private final CompensationRepository repository;
    private final StoredCompensations compensations;
    private final Seats seats;
    private final CardGateway gateway;
    private final Sweeper sweeper;

    CompensationJob(
            CompensationRepository repository,
            StoredCompensations compensations,
            Seats seats,
            CardGateway gateway,
            Sweeper sweeper) {
        this.repository = repository;
        this.compensations = compensations;
        this.seats = seats;
        this.gateway = gateway;
        this.sweeper = sweeper;
    }

    @Scheduled(fixedDelayString = "${ticketing.poll-interval}")
    void run() {
        sweeper.sweep(
                "compensations",
                repository.findDue(Instant.now()),
                id -> compensations.claim(id).ifPresent(this::carryOut));
    }

    private void carryOut(Compensation compensation) {
        UUID bookingId = compensation.bookingId();
        // The seat comes first: it can be sold again whether or not the gateway answers.
        seats.release(bookingId, BookingStatus.CANCELLED);
        String authorizationId = compensation.authorizationId();
        if (authorizationId == null) {
            compensations.done(bookingId);
            return;
        }
        Answer answer = gateway.voidAuthorization(bookingId, authorizationId, compensation.refusals());
        if (answer instanceof Answer.Done) {
            compensations.done(bookingId);
        } else if (answer instanceof Answer.Refused refused) {
            compensations.refused(bookingId, refused.reason());
        }
    }
}
