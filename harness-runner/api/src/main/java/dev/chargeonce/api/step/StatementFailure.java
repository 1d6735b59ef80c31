package dev.chargeonce.api.step;

/**
 * The error that a statement is to get in place of being run.
 *
 * @param code in the server's own terms
 * @param raised to be run when the caller gets the error, which it never does if the server skips the statement
 */
public record StatementFailure(String code, Runnable raised) {}
