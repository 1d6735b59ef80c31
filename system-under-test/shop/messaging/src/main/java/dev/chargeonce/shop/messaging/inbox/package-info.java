/**
 * The receiving side. Kafka delivers a record at least once; the inbox makes its effect happen once, and sets aside
 * records that can never be handled.
 */
@NullMarked
package dev.chargeonce.shop.messaging.inbox;

import org.jspecify.annotations.NullMarked;
