package dev.chargeonce.shop.payment.gateway;

/** Money may or may not have moved. The only way to find out is to send the same key again. */
public class UnknownOutcomeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UnknownOutcomeException(String reason) {
        super(reason);
    }

    public UnknownOutcomeException(Throwable cause) {
        super(cause.getMessage(), cause);
    }
}
