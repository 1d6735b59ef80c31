/** A running system: its stack, the gateway, and a link through the wire for every connection between them. */
@NullMarked
package dev.chargeonce.deploy;

import org.jspecify.annotations.NullMarked;
