/**
 * Judges a run of any length in a fixed amount of memory. A soak comes to rest at intervals, so each interval is a
 * history of its own, and only counts and the evidence of violations are kept.
 */
@NullMarked
package dev.chargeonce.soak;

import org.jspecify.annotations.NullMarked;
