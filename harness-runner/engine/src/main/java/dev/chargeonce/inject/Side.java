package dev.chargeonce.inject;

/** Which half of a step a fault strikes. */
enum Side {
    REQUEST,
    REPLY
}
