package dev.chargeonce.ticketing.compensation;

import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The duty to cancel a booking, free its seat and void its authorization, if it has one. */
@Entity
@Table(name = "compensations")
class Compensation {
    enum Status {
        PENDING,
        DONE,
        FAILED
    }

    private static final int MOST_REFUSALS = 3;

    @Id
    private UUID bookingId;

    private @Nullable String authorizationId;
    private int refusals;

    @SuppressWarnings("UnusedVariable") // It is for operators.
    private @Nullable String lastRefusal;

    @SuppressWarnings("UnusedVariable") // Only queries read it.
    private Instant nextAttemptAt;

    @Enumerated(EnumType.STRING)
    private Status status;

    protected Compensation() {}

    Compensation(UUID bookingId, @Nullable String authorizationId) {
        this.bookingId = bookingId;
        this.authorizationId = authorizationId;
        this.nextAttemptAt = Instant.now();
        this.status = Status.PENDING;
    }

    Compensation postponeUntil(Instant time) {
        nextAttemptAt = time;
        return this;
    }

    void done() {
        status = Status.DONE;
    }

    /** Only definite refusals count. An outage, however long, never parks a row. */
    void refused(String reason) {
        if (status == Status.PENDING) {
            lastRefusal = reason;
            refusals++;
            status = refusals < MOST_REFUSALS ? Status.PENDING : Status.FAILED;
        }
    }

    UUID bookingId() {
        return bookingId;
    }

    @Nullable
    String authorizationId() {
        return authorizationId;
    }

    int refusals() {
        return refusals;
    }
}
