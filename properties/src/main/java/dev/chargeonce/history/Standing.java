package dev.chargeonce.history;

import java.util.Collection;
import java.util.stream.Stream;

/** Where an order stands, in the harness's terms. The system file maps the system's statuses to these. */
public enum Standing {
    /** No such order. */
    NONE,
    OPEN,
    /** Waiting for an operator. */
    PARKED,
    UNDONE,
    PAID;

    public boolean isComplete() {
        return this == PAID || this == UNDONE;
    }

    /**
     * Whether a key may stay like this for ever.
     *
     * @param promised the client was given a 2xx, or money moved
     * @param permanentFault the scenario declares a fault that never heals
     */
    public boolean isFinal(boolean promised, boolean permanentFault) {
        return isComplete() || (this == NONE && !promised) || (this == PARKED && permanentFault);
    }

    /** A key that led to several orders stands as its least finished one; paid outranks undone. */
    public static Standing of(Collection<Standing> orders) {
        return Stream.of(OPEN, PARKED, PAID, UNDONE)
                .filter(orders::contains)
                .findFirst()
                .orElse(NONE);
    }

    public String label() {
        return this == NONE ? "missing" : Labels.of(this);
    }
}
