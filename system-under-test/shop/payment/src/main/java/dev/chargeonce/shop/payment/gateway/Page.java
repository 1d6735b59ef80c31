package dev.chargeonce.shop.payment.gateway;

/**
 * Where a customer pays.
 *
 * @param url what the browser needs to get there
 */
public record Page(String id, String url) {}
