/** A booking holds one seat until it is paid, cancelled or expired. Its row lock orders everything that happens to it. */
@NullMarked
package dev.chargeonce.ticketing.booking;

import org.jspecify.annotations.NullMarked;
