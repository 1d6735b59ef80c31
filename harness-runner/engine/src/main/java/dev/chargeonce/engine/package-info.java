/** Puts the parts in order. Start with {@link dev.chargeonce.engine.Run}, then {@code Round}. */
@NullMarked
package dev.chargeonce.engine;

import org.jspecify.annotations.NullMarked;
