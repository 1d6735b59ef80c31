/** Faults as data: an action at a step, which can be printed, stored and run again. */
@NullMarked
package dev.chargeonce.fault;

import org.jspecify.annotations.NullMarked;
