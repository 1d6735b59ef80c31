package dev.chargeonce.gateway;

/** Ends a call with an error before anything has changed. Its reply is not stored under the idempotency key. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Reply reply;

    Refusal(Reply reply) {
        super(reply.body());
        this.reply = reply;
    }

    Reply reply() {
        return reply;
    }
}
