/**
 * Toss Payments, through its REST API. Its 4xx replies include "already paid" and passing errors, so the status alone
 * decides nothing.
 */
@NullMarked
package dev.chargeonce.shop.payment.toss;

import org.jspecify.annotations.NullMarked;
