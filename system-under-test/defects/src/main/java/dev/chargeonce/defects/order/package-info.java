/** Mistakes in the order service. */
@NullMarked
package dev.chargeonce.defects.order;

import org.jspecify.annotations.NullMarked;
