/**
 * The other relay: Debezium reads the outbox's rows from PostgreSQL's log. A row's status is the only offset, so each
 * run starts from a new slot and a snapshot of the unsent rows.
 */
@NullMarked
package dev.chargeonce.shop.messaging.cdc;

import org.jspecify.annotations.NullMarked;
