package dev.chargeonce.rental.support;

/** Ends a request with this HTTP status. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int status;

    public Refusal(int status, String reason) {
        super(reason);
        this.status = status;
    }
}
