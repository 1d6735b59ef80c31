package dev.chargeonce.links;

/** Which bytes of a link a fault touches. */
public enum Direction {
    /** From the client to the server. */
    UPSTREAM,
    /** From the server to the client. */
    DOWNSTREAM,
    BOTH
}
