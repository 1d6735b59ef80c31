package dev.chargeonce.properties;

import dev.chargeonce.history.Key;
import org.jspecify.annotations.Nullable;

/** A broken claim. {@code key} is missing when the fault is the whole system's, as with an invariant. */
public record Violation(String property, @Nullable Key key, String claim, long atMs) {}
