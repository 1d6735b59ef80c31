/** Stripe, through stripe-java. */
@NullMarked
package dev.chargeonce.shop.payment.stripe;

import org.jspecify.annotations.NullMarked;
