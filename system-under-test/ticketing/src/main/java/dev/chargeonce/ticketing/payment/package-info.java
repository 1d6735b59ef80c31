/** Pays for a booking: authorize, then capture, with a commit before and after each call. */
@NullMarked
package dev.chargeonce.ticketing.payment;

import org.jspecify.annotations.NullMarked;
