/** Whole workloads as jqwik's arbitraries, made only of what the system file offers. */
@NullMarked
package dev.chargeonce.workload;

import org.jspecify.annotations.NullMarked;
