/** Loyalty points: a read model of confirmed orders, with the inbox as its only guard against counting one twice. */
@NullMarked
package dev.chargeonce.shop.order.loyalty;

import org.jspecify.annotations.NullMarked;
