/** The products and today's prices. */
@NullMarked
package dev.chargeonce.shop.order.catalog;

import org.jspecify.annotations.NullMarked;
