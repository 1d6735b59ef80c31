package dev.chargeonce.ticketing.compensation;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Where a failed payment asks for its booking to be undone. */
public interface Compensations {
    /** Call it in the transaction that records the failure. */
    void request(UUID bookingId, @Nullable String authorizationId);
}
