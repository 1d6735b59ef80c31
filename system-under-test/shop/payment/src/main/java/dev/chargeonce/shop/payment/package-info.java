/**
 * The payment service. A listener only records what is wanted; a leased worker then calls the gateway, outside any
 * transaction, until it has a definite answer.
 */
@NullMarked
package dev.chargeonce.shop.payment;

import org.jspecify.annotations.NullMarked;
