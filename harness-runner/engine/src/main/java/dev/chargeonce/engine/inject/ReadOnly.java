package dev.chargeonce.engine.inject;

import dev.chargeonce.engine.steps.LiveStep;
import dev.chargeonce.fault.ErrorCodes;
import dev.chargeonce.fault.Peer;
import dev.chargeonce.history.Elapsed;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Refuses what a database that is read-only would. */
final class ReadOnly extends OutageStrike {
    ReadOnly(ArmedFault armed, Peer database) {
        super(armed, database, ErrorCodes.READ_ONLY);
    }

    @Override
    void begin(@Nullable LiveStep step, Map<String, String> errors) {
        impose(errors, access -> !access.changed().isEmpty(), error -> {});
        armed.fired(step, String.join(", ", errors.keySet()) + " READ-ONLY for " + Elapsed.of(length()));
    }
}
