/**
 * Sells concert seats from one service and one database. Each intent is committed before it is acted on, and a
 * scheduled job finishes whatever a crash or a timeout left undone.
 */
@NullMarked
package dev.chargeonce.ticketing;

import org.jspecify.annotations.NullMarked;
