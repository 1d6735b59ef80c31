/**
 * Stores each order's saga and drives it. A change locks the order's row, applies the rules, and writes what follows
 * to the outbox, all in one transaction.
 */
@NullMarked
package dev.chargeonce.shop.order.saga;

import org.jspecify.annotations.NullMarked;
