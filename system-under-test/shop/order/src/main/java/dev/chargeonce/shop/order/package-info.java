/** The order service: it takes orders over HTTP, owns each order's saga, and keeps loyalty points. */
@NullMarked
package dev.chargeonce.shop.order;

import org.jspecify.annotations.NullMarked;
