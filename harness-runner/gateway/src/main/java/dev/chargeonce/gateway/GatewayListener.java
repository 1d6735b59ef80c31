package dev.chargeonce.gateway;

/** Receives the ledger. It is called before the reply is sent, one call at a time, in ledger order. */
public interface GatewayListener {
    /** Money moved. A pending refund counts from when it is accepted, unless it will fail. */
    void moved(LedgerEntry entry);

    /** A near miss: only the gateway's own limit stopped this. An idempotent replay is not one. */
    void stopped(LedgerEntry attempt, String reason);

    /** The card refused, or a payment or refund that was pending has failed. */
    void declined(LedgerEntry attempt);

    /** A call got the odd answer that its header asked for. One to which it made no difference is not reported. */
    default void oddAnswerGiven(OddAnswer answer, String tag) {}

    /** The dialect has no such route and answered 404, so the ledger may lack what the caller meant to do. */
    void unknownRoute(String method, String path);

    /** A call has nothing at a place that its route declares, and was answered 400. */
    void missingPlace(OwnRoute route, String field, String place);
}
