package dev.chargeonce.ticketing.booking;

import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.time.Duration;
import java.util.Objects;
import org.hibernate.validator.constraints.time.DurationMax;
import org.hibernate.validator.constraints.time.DurationMin;
import org.jspecify.annotations.Nullable;

/**
 * Asks for one seat.
 *
 * @param hold how long the seat waits for a payment; 10 minutes unless given
 */
public record BookingRequest(
        @NotBlank @Size(max = 255) String concert,
        @NotBlank @Size(max = 255) String customer,

        @DurationMin(seconds = 1) @DurationMax(minutes = 30) @Nullable
        Duration hold) {
    long holdMillis() {
        return Objects.requireNonNullElse(hold, Duration.ofMinutes(10)).toMillis();
    }
}
