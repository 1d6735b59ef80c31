/** Calls to Stripe. Each has a key derived from its booking, so one with an unknown outcome is simply sent again. */
@NullMarked
package dev.chargeonce.ticketing.gateway;

import org.jspecify.annotations.NullMarked;
