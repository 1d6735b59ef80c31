package dev.chargeonce.rental.messaging;

/** No retry can help this record, so it goes to the dead-letter topic. */
public final class Unusable extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unusable(String reason) {
        super(reason);
    }
}
