package dev.chargeonce.shop.contract;

/** What to send, and where. It travels with the saga, so that no service has to ask another. */
public record Parcel(String sku, int quantity, String address) {}
