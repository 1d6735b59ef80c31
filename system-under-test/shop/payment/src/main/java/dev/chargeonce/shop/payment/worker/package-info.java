/**
 * Makes the gateway calls that are owed. The lease only saves effort: it is the idempotency key that makes two
 * attempts, even at once, move money once.
 */
@NullMarked
package dev.chargeonce.shop.payment.worker;

import org.jspecify.annotations.NullMarked;
