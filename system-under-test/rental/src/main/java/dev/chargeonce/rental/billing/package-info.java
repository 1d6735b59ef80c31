/** The service that charges and refunds through Stripe. */
@NullMarked
package dev.chargeonce.rental.billing;

import org.jspecify.annotations.NullMarked;
