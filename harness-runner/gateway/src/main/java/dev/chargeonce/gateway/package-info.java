/**
 * A fake payment provider whose ledger is the truth about money. A {@code Dialect} turns one provider's routes into
 * moves of a {@code Payment}, which enforces the limits that all providers share and reports each move. The dialect
 * watches its payments, and puts a webhook for each change in the {@code WebhookOutbox}.
 */
@NullMarked
package dev.chargeonce.gateway;

import org.jspecify.annotations.NullMarked;
