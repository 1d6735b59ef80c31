package dev.chargeonce.properties;

import dev.chargeonce.history.Key;
import org.jspecify.annotations.Nullable;

/**
 * A broken claim.
 *
 * @param key missing when the fault is the whole system's, as with an invariant
 * @param place the outbox or topic, for a claim about events
 */
public record Violation(
        String property,
        @Nullable Key key,
        String claim,
        long atMs,
        @Nullable String place) {
    public Violation(String property, @Nullable Key key, String claim, long atMs) {
        this(property, key, claim, atMs, null);
    }
}
