/** Runs the command line against its rivals, one run after another on the same machine, and prints the ratios. */
@NullMarked
package dev.chargeonce.benchmark;

import org.jspecify.annotations.NullMarked;
