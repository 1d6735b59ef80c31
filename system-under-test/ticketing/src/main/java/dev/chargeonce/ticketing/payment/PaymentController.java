package dev.chargeonce.ticketing.payment;

import dev.chargeonce.ticketing.booking.Booking;
import dev.chargeonce.ticketing.booking.BookingRepository;
import dev.chargeonce.ticketing.booking.BookingStatus;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Pays for bookings. */
@RestController
class PaymentController {
    record PaymentRequest(@NotBlank @Size(max = 255) String paymentMethod) {}

    private final Cashier cashier;
    private final BookingRepository bookings;

    PaymentController(Cashier cashier, BookingRepository bookings) {
        this.cashier = cashier;
        this.bookings = bookings;
    }

    /** Needs no key: a booking has one payment, and a repeat is told how far that has come. */
    @PostMapping("/bookings/{id}/payment")
    ResponseEntity<Booking.View> pay(@PathVariable UUID id, @Valid @RequestBody PaymentRequest request) {
        cashier.pay(id, request.paymentMethod());
        Booking booking = bookings.findById(id).orElseThrow();
        HttpStatus status = booking.status() == BookingStatus.PAYING ? HttpStatus.ACCEPTED : HttpStatus.OK;
        return ResponseEntity.status(status).body(booking.view());
    }
}
