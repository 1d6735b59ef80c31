package dev.chargeonce.gateway;

import org.jspecify.annotations.Nullable;

/**
 * One movement of money, or an attempt at one.
 *
 * @param parentId for a capture, void or refund, the id of its charge or authorization
 * @param amount in the currency's smallest unit
 * @param requestText the decoded URL, idempotency key and body of this call and of those that made its payment
 * @param effect the name of an effect that is neither a charge nor a refund
 * @param currency its code in capitals, if the calls state one
 */
public record LedgerEntry(
        Kind kind,
        String id,
        @Nullable String parentId,
        long amount,
        @Nullable String idempotencyKey,
        String requestText,
        @Nullable String effect,
        @Nullable String currency) {
    public enum Kind {
        CHARGE,
        AUTHORIZATION,
        CAPTURE,
        VOID,
        REFUND,
        EFFECT,
        UNDO
    }
}
