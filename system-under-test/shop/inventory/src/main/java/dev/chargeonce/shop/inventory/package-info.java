/** The inventory service: it reserves an order's stock, then ships it, and can undo both. */
@NullMarked
package dev.chargeonce.shop.inventory;

import org.jspecify.annotations.NullMarked;
