package dev.chargeonce.ticketing.payment;

import dev.chargeonce.ticketing.booking.Booking;
import dev.chargeonce.ticketing.booking.BookingRepository;
import dev.chargeonce.ticketing.booking.BookingStatus;
import dev.chargeonce.ticketing.booking.NoSuchBookingException;
import dev.chargeonce.ticketing.compensation.Compensations;
import dev.chargeonce.ticketing.gateway.Answer;
import dev.chargeonce.ticketing.jobs.JobSettings;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.server.ResponseStatusException;

/** The transactions of a payment, which come between its calls to the gateway. */
@Service
@Transactional
class Payments {
    private final BookingRepository bookings;
    private final PaymentRepository payments;
    private final Compensations compensations;
    private final JobSettings settings;

    Payments(
            BookingRepository bookings, PaymentRepository payments, Compensations compensations, JobSettings settings) {
        this.bookings = bookings;
        this.payments = payments;
        this.compensations = compensations;
        this.settings = settings;
    }

    /** Records the intent to pay, leased to the caller. Empty for a repeat. */
    Optional<Payment> begin(UUID bookingId, String paymentMethod) {
        Booking booking = bookings.lock(bookingId).orElseThrow(NoSuchBookingException::new);
        Payment earlier = payments.findById(bookingId).orElse(null);
        if (earlier != null) {
            if (!earlier.paymentMethod().equals(paymentMethod)) {
                throw new ResponseStatusException(
                        HttpStatus.UNPROCESSABLE_CONTENT, "This booking has a payment by another method.");
            }
            return Optional.empty();
        }
        if (!booking.isPayable()) {
            throw new ResponseStatusException(HttpStatus.GONE, "The hold on the seat has run out.");
        }
        booking.become(BookingStatus.PAYING);
        return Optional.of(payments.save(new Payment(bookingId, booking.amount(), paymentMethod, settings.leaseEnd())));
    }

    /** Takes over an unfinished payment whose lease has run out. */
    Optional<Payment> claim(UUID bookingId) {
        return payments.lockIfDue(bookingId, Instant.now()).map(payment -> payment.postponeUntil(settings.leaseEnd()));
    }

    /** Records the answer to the call that {@code asked} owed, unless a rival with the same answer came first. */
    Payment record(Payment asked, Answer answer) {
        Booking booking = bookings.lock(asked.bookingId()).orElseThrow();
        Payment payment = payments.lock(asked.bookingId());
        if (payment.status() != asked.status()) {
            return payment;
        }
        if (answer instanceof Answer.Refused refused) {
            payment.failed(refused.reason());
            booking.become(BookingStatus.PAYMENT_FAILED);
            compensations.request(booking.id(), payment.authorizationId());
        } else if (answer instanceof Answer.Done done) {
            if (payment.status() == Payment.Status.AUTHORIZING) {
                payment.authorized(done.authorizationId());
            } else {
                payment.captured();
                booking.become(BookingStatus.CONFIRMED);
            }
        }
        return payment;
    }
}
