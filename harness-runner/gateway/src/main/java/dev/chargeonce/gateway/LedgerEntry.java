package dev.chargeonce.gateway;

import dev.chargeonce.history.Amount;
import org.jspecify.annotations.Nullable;

/**
 * One movement of money, or an attempt at one.
 *
 * @param parentId for a capture, void or refund, the id of its charge or authorization
 * @param amount zero if the call states none
 * @param requestText the decoded URL, idempotency key and body of this call and of those that made its payment
 * @param effect the name of an effect that is neither a charge nor a refund
 * @param currency its code in capitals, if the calls state one
 */
public record LedgerEntry(
        Kind kind,
        String id,
        @Nullable String parentId,
        Amount amount,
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
