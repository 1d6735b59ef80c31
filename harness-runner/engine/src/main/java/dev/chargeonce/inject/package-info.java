/** Carries out faults. Each action has a {@link dev.chargeonce.inject.Strike}, registered in {@code Strikes}. */
@NullMarked
package dev.chargeonce.inject;

import org.jspecify.annotations.NullMarked;
