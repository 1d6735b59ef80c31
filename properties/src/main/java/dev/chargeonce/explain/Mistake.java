package dev.chargeonce.explain;

/** The field's common mistakes, each with its usual fix. Their labels are stored in results. */
public enum Mistake {
    CHECK_THEN_INSERT("Let a unique constraint on the idempotency key decide which request makes the order."),
    KEY_FORGOTTEN("Store the idempotency key in the order's own commit, under a unique constraint."),
    KEY_TOO_WIDE("Tell requests apart by their whole idempotency key, not by the customer or the body."),
    CHECK_WITHOUT_LOCK("Lock the order's row before checking what is left to refund."),

    NO_GATEWAY_KEY("Send an idempotency key that is derived from the order, and the same one in every attempt."),
    NEW_KEY_FOR_EACH_ATTEMPT("Derive the key from the order, and send the same one in every attempt."),
    GATEWAY_KEY_EXPIRED("Before a late retry, ask the gateway whether the first attempt went through."),
    UNKNOWN_TAKEN_FOR_FAILURE("Ask again under the same key, or look the payment up, until the answer is definite."),
    REFUSED_REPEAT_TAKEN_FOR_DECLINE("Go by the error's code. If it says that the work is done, look the payment up."),
    ACCEPTED_TAKEN_FOR_DONE("Go by the status in the answer, and follow a pending one until it is final."),
    REFUND_GIVEN_UP("Keep the refund as work to do until the gateway confirms it, or park the order for an operator."),
    COMPENSATION_CAME_FIRST(
            "Let a compensation that finds nothing to undo leave a mark, which stops or undoes the charge."),

    WEBHOOK_IGNORED("Record the payment from the webhook, as the customer may never come back."),
    WEBHOOK_ACKED_EARLY("Answer a webhook with 2xx only after its commit, so that the gateway sends it again."),
    STALE_WEBHOOK_APPLIED("Let a payment's state move only forward, or fetch the current state from the gateway."),

    DUAL_WRITE("Commit an outbox row with the change, and let a relay send it."),
    PUBLISHED_BEFORE_COMMIT("Send only rows that have been committed."),
    MARKED_WITHOUT_ACK("Mark a row only after the broker's ack, and leave it to be sent again after a failure."),
    CLAIM_NEVER_FREED("Give each claim a lease, and free the rows whose lease has run out."),
    RELAY_GIVES_UP("Retry without limit while the broker is away. Park only a row that can never be sent."),
    CURSOR_SKIPS_LATE_COMMIT("Pick rows by their status, not by an id or a time above the last one seen."),
    RELAY_STOPPED("Catch every error in the relay's loop, back off, and go on."),
    RELAY_OVERTAKES("Send an aggregate's next row only once the one before it has been acknowledged."),
    NEW_EVENT_ID_FOR_EACH_SEND("Store the event's id in its outbox row, and send that one."),

    DUPLICATE_APPLIED("Insert the message's id into an inbox table, in the same transaction as the work."),
    INBOX_COMMITTED_APART("Commit the inbox row and the work in one transaction."),
    OFFSET_COMMITTED_FIRST("Commit the offset only after the handler's transaction."),
    HANDLER_GIVES_UP("Retry a passing error without limit. Send a lasting one to a dead letter that someone reads."),
    ERROR_SWALLOWED("Let the error fail the whole piece of work, so that it is tried again."),
    LATE_EVENT_APPLIED("Ignore an event that the order's state is not waiting for."),

    UNFINISHED_WORK_FORGOTTEN(
            "Record the next step in the same commit, and let a worker take up whatever is unfinished."),
    UNDONE_WITHOUT_CHECK("Undo only in the commit that changes the state, and check that state under the row's lock."),
    TWO_WORKERS("Do not rely on a lease alone. Check the row's state again under its lock."),
    STORE_CHANGED_BEFORE_COMMIT(
            "Make the change in the database's transaction, or in the store only after the commit.");

    private final String fix;

    Mistake(String fix) {
        this.fix = fix;
    }

    public String fix() {
        return fix;
    }
}
