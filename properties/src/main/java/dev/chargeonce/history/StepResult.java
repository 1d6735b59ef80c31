package dev.chargeonce.history;

/** What the server made of a step, whatever the caller was told. */
public enum StepResult {
    DONE,
    /** The server answered with an error. */
    FAILED,
    /** The server never saw it. */
    DROPPED,
    /** The server may have done it; no answer came. */
    UNKNOWN
}
