/**
 * An operator's tools. Both send messages again under their old ids, so whatever was handled is not handled twice.
 */
@NullMarked
package dev.chargeonce.shop.messaging.operator;

import org.jspecify.annotations.NullMarked;
