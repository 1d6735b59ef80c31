/**
 * The saga as a pure state machine: a state and an event give the next state. It knows nothing of Kafka or the
 * database.
 */
@NullMarked
package dev.chargeonce.shop.order.state;

import org.jspecify.annotations.NullMarked;
