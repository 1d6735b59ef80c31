/**
 * The sending side. A message is a row that commits with the change it tells of; a relay then publishes it at least
 * once, and in order for each aggregate and topic.
 */
@NullMarked
package dev.chargeonce.shop.messaging.outbox;

import org.jspecify.annotations.NullMarked;
