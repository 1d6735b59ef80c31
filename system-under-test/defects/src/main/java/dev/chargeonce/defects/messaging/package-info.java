/** Mistakes in the outbox and the inbox. Every service has them. */
@NullMarked
package dev.chargeonce.defects.messaging;

import org.jspecify.annotations.NullMarked;
