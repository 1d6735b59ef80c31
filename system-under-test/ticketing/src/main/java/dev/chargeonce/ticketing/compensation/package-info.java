/** Undoes a booking whose payment failed. The intent commits with the failure, and a job carries it out. */
@NullMarked
package dev.chargeonce.ticketing.compensation;

import org.jspecify.annotations.NullMarked;
