/** Concerts and their count of free seats. */
@NullMarked
package dev.chargeonce.ticketing.concert;

import org.jspecify.annotations.NullMarked;
