/** Mistakes in the payment service. */
@NullMarked
package dev.chargeonce.defects.payment;

import org.jspecify.annotations.NullMarked;
