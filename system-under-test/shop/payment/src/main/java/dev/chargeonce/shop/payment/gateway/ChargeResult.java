package dev.chargeonce.shop.payment.gateway;

/** The gateway's definite answer to a charge. */
public sealed interface ChargeResult {
    record Charged(String chargeId) implements ChargeResult {}

    record Declined(String reason) implements ChargeResult {}
}
