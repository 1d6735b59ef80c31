/** From a scenario and the steps of the fault-free flows to cases, rounds and keys. The seed fixes all of it. */
@NullMarked
package dev.chargeonce.plan;

import org.jspecify.annotations.NullMarked;
