/** Scenario files: faults in general terms, which run on any system that has such steps. */
@NullMarked
package dev.chargeonce.scenario;

import org.jspecify.annotations.NullMarked;
