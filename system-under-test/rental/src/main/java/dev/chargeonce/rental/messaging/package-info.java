/** The outbox, the inbox and Kafka. */
@NullMarked
package dev.chargeonce.rental.messaging;

import org.jspecify.annotations.NullMarked;
