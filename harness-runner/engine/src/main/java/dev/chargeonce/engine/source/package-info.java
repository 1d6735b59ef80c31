/** Finds the line of a service's own code that took each step. */
@NullMarked
package dev.chargeonce.engine.source;

import org.jspecify.annotations.NullMarked;
