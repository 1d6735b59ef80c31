/**
 * Hosted checkout: the customer pays on the provider's page. The browser may never come back, and webhooks come twice
 * and in any order, so each piece of news is checked against the locked payment.
 */
@NullMarked
package dev.chargeonce.shop.payment.checkout;

import org.jspecify.annotations.NullMarked;
