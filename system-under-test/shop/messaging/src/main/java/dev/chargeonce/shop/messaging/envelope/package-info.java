/**
 * A message as it travels: a JSON body with its id, type, aggregate, time and schema version, and headers that say
 * what caused it.
 */
@NullMarked
package dev.chargeonce.shop.messaging.envelope;

import org.jspecify.annotations.NullMarked;
