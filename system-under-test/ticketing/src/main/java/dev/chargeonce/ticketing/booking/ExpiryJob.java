package dev.chargeonce.ticketing.booking;

import dev.chargeonce.ticketing.jobs.Sweeper;
import java.time.Instant;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Frees the seats of bookings that were not paid in time. */
@Component
class ExpiryJob {
    private final BookingRepository bookings;
    private final Seats seats;
    private final Sweeper sweeper;

    ExpiryJob(BookingRepository bookings, Seats seats, Sweeper sweeper) {
        this.bookings = bookings;
        this.seats = seats;
        this.sweeper = sweeper;
    }

    @Scheduled(fixedDelayString = "${ticketing.poll-interval}")
    void run() {
        sweeper.sweep("expiry", bookings.findOverdue(Instant.now()), id -> seats.release(id, BookingStatus.EXPIRED));
    }
}
