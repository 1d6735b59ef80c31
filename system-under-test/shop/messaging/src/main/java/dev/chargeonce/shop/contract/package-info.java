/** The commands and events that the services exchange. Each is about one order, whose id is its Kafka key. */
@NullMarked
package dev.chargeonce.shop.contract;

import org.jspecify.annotations.NullMarked;
