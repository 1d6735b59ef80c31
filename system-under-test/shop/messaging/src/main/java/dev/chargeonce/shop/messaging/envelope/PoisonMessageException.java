package dev.chargeonce.shop.messaging.envelope;

/** A record that no retry can help. It goes to the dead-letter topic. */
public class PoisonMessageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public PoisonMessageException(String reason) {
        super(reason);
    }

    public PoisonMessageException(String reason, Throwable cause) {
        super(reason, cause);
    }
}
