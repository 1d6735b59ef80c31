package dev.chargeonce.gateway;

import dev.chargeonce.history.Amount;

/**
 * What a webhook is about. Every attempt to deliver it has the same body.
 *
 * @param type the provider's name for it, such as {@code payment_intent.succeeded}
 * @param paymentId the id that the payment's charge has in the ledger, or that of what else changed
 * @param amount the whole payment's, as in {@link LedgerEntry}; zero if it is about no payment
 * @param requestText the calls that made the payment, as in {@link LedgerEntry}
 */
public record WebhookEvent(String type, String paymentId, Amount amount, String requestText) {}
