/**
 * Reads the protocols that pass over a link, and offers each step to an {@link dev.chargeonce.wire.Interceptor}, once on
 * its way to the server and once on its way back. With nothing armed, both sides see the bytes that the other sent.
 */
@NullMarked
package dev.chargeonce.wire;

import org.jspecify.annotations.NullMarked;
