package dev.chargeonce.ticketing.booking;

import dev.chargeonce.ticketing.concert.Concert;
import dev.chargeonce.ticketing.concert.ConcertRepository;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.server.ResponseStatusException;

/** The only place where a seat is taken or freed, always in one transaction with its booking. */
@Service
public class Seats {
    private final ConcertRepository concerts;
    private final BookingRepository bookings;

    public Seats(ConcertRepository concerts, BookingRepository bookings) {
        this.concerts = concerts;
        this.bookings = bookings;
    }

    @Transactional
    public Booking hold(String key, BookingRequest request) {
        // Repeats queue on this lock. One that names another concert is stopped by the key's unique constraint.
        Concert concert = concerts.lock(request.concert()).orElseThrow(() -> refusal("There is no such concert."));
        Booking earlier = bookings.findByKey(key).orElse(null);
        if (earlier != null) {
            if (!earlier.cameFrom(request)) {
                throw refusal("This Idempotency-Key was used for another request.");
            }
            return earlier;
        }
        if (concert.status() == Concert.Status.SOLD_OUT) {
            throw refusal("The concert is sold out.");
        }
        concert.takeSeat();
        Booking booking = bookings.saveAndFlush(new Booking(key, request, concert.price()));
        bookings.recordSeatMovement(booking.id(), "TAKEN");
        return booking;
    }

    /** Ends an unpaid booking and frees its seat. Expiry and compensation may both call this: the first one wins. */
    @Transactional
    public void release(UUID bookingId, BookingStatus ending) {
        Booking booking = bookings.lock(bookingId).orElseThrow();
        if (mayEnd(booking.status(), ending)) {
            booking.become(ending);
            concerts.lock(booking.concertId()).orElseThrow().freeSeat();
            bookings.recordSeatMovement(bookingId, "FREED");
        }
    }

    protected boolean mayEnd(BookingStatus status, BookingStatus ending) {
        return status.holdsUnpaidSeat();
    }

    private static ResponseStatusException refusal(String detail) {
        return new ResponseStatusException(HttpStatus.UNPROCESSABLE_CONTENT, detail);
    }
}
