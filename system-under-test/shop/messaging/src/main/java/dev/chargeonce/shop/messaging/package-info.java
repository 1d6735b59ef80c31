/**
 * How a service talks to the others without losing or repeating anything: it writes to its outbox, and reads through
 * its inbox.
 */
@NullMarked
package dev.chargeonce.shop.messaging;

import org.jspecify.annotations.NullMarked;
