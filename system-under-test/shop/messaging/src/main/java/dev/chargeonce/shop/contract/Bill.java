package dev.chargeonce.shop.contract;

/**
 * What to charge, and how.
 *
 * @param amount in the currency's smallest unit
 * @param paymentMethod Stripe's payment method, or Toss's payment key
 * @param checkoutId the name under which the gateway knows the order
 */
public record Bill(long amount, String paymentMethod, String checkoutId) {}
