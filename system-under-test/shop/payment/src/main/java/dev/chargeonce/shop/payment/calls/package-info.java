/**
 * The gateway calls that are owed. A call's row commits with the intent and is deleted with the result, so no crash
 * can lose it.
 */
@NullMarked
package dev.chargeonce.shop.payment.calls;

import org.jspecify.annotations.NullMarked;
