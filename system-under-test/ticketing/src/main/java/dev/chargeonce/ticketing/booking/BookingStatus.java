package dev.chargeonce.ticketing.booking;

/** Where a booking stands. */
public enum BookingStatus {
    HELD,
    /** Money may be moving, so the booking cannot expire. */
    PAYING,
    PAYMENT_FAILED,
    CONFIRMED,
    CANCELLED,
    EXPIRED;

    /** Whether the booking still has a seat that nobody has paid or is paying for. */
    public boolean holdsUnpaidSeat() {
        return this == HELD || this == PAYMENT_FAILED;
    }
}
