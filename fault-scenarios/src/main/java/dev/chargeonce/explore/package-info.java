/**
 * Finds cases with no scenario written: every action at every step, then races, second faults and random plans. It also
 * cuts a failing case down. All of it is pure; the engine plays the cases and reports back.
 */
@NullMarked
package dev.chargeonce.explore;

import org.jspecify.annotations.NullMarked;
