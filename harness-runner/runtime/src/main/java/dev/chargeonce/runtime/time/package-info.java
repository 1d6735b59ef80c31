/** Skips the time in which nothing of a stack can run. */
@NullMarked
package dev.chargeonce.runtime.time;

import org.jspecify.annotations.NullMarked;
