package dev.chargeonce.input;

/** A mistake in a file or argument. Its message is complete, and is shown without a stack trace. */
public final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInput(String message) {
        super(message);
    }

    public BadInput(String message, Throwable cause) {
        super(message, cause);
    }
}
