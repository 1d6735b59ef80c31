/** The HTTP API for orders. A client may repeat any request, at once or later, and nothing happens twice. */
@NullMarked
package dev.chargeonce.shop.order.api;

import org.jspecify.annotations.NullMarked;
