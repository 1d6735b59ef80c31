/** What the shop needs of a payment provider. A call gives a definite result, or throws to say that nobody knows. */
@NullMarked
package dev.chargeonce.shop.payment.gateway;

import org.jspecify.annotations.NullMarked;
