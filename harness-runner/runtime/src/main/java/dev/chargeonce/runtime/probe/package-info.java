/** The harness's side of the probe: putting it into a JVM, and talking to it. */
@NullMarked
package dev.chargeonce.runtime.probe;

import org.jspecify.annotations.NullMarked;
