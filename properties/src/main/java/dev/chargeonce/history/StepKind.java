package dev.chargeonce.history;

/** The kinds of message that change something. */
public enum StepKind {
    /** An HTTP request that the service receives. */
    SERVE,
    /** An HTTP request that the service makes. */
    CALL,
    COMMIT,
    PRODUCE,
    DELIVER,
    OFFSET_COMMIT,
    /** The commit of a producer's transaction, which makes its records readable. */
    TRANSACTION_COMMIT,
    /** A write to a key-value store: one command, a block of them, or a script. */
    COMMAND,
    /** One SQL statement of an order. It changes nothing until its commit, so a history has it only if a fault struck it. */
    STATEMENT;

    public boolean isHttp() {
        return this == SERVE || this == CALL;
    }

    public boolean isAtBroker() {
        return this == PRODUCE || this == DELIVER || this == OFFSET_COMMIT || this == TRANSACTION_COMMIT;
    }
}
