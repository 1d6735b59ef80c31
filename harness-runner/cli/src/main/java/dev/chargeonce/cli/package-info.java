/** The command line. */
@NullMarked
package dev.chargeonce.cli;

import org.jspecify.annotations.NullMarked;
