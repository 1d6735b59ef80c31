package dev.chargeonce.ticketing.payment;

import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The one payment of a booking. Its status names the call that is owed next. */
@Entity
@Table(name = "payments")
class Payment {
    enum Status {
        AUTHORIZING,
        CAPTURING,
        CAPTURED,
        FAILED
    }

    @Id
    private UUID bookingId;

    private long amount;
    private String paymentMethod;
    private @Nullable String authorizationId;

    @SuppressWarnings("UnusedVariable") // It is for operators.
    private @Nullable String failure;

    @SuppressWarnings("UnusedVariable") // Only queries read it.
    private Instant nextAttemptAt;

    @Enumerated(EnumType.STRING)
    private Status status;

    protected Payment() {}

    Payment(UUID bookingId, long amount, String paymentMethod, Instant nextAttemptAt) {
        this.bookingId = bookingId;
        this.amount = amount;
        this.paymentMethod = paymentMethod;
        this.nextAttemptAt = nextAttemptAt;
        this.status = Status.AUTHORIZING;
    }

    void authorized(String id) {
        authorizationId = id;
        status = Status.CAPTURING;
    }

    void captured() {
        status = Status.CAPTURED;
    }

    void failed(String reason) {
        failure = reason;
        status = Status.FAILED;
    }

    Payment postponeUntil(Instant time) {
        nextAttemptAt = time;
        return this;
    }

    UUID bookingId() {
        return bookingId;
    }

    long amount() {
        return amount;
    }

    String paymentMethod() {
        return paymentMethod;
    }

    @Nullable
    String authorizationId() {
        return authorizationId;
    }

    Status status() {
        return status;
    }
}
