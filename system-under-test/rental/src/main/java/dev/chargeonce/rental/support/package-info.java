/** Plumbing that both services use. */
@NullMarked
package dev.chargeonce.rental.support;

import org.jspecify.annotations.NullMarked;
