/** Mistakes planted in ticketing. The {@code defect} property picks one, which takes the place of a correct bean. */
@NullMarked
package dev.chargeonce.ticketingdefects;

import org.jspecify.annotations.NullMarked;
