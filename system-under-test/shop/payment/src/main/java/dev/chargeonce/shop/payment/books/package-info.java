/**
 * The shop's record of charges and refunds. Every change first locks the order's payment row, so a charge and its
 * compensation take turns in whichever order they come.
 */
@NullMarked
package dev.chargeonce.shop.payment.books;

import org.jspecify.annotations.NullMarked;
