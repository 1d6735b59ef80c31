/** The run folder, and the history that is streamed into it. */
@NullMarked
package dev.chargeonce.store;

import org.jspecify.annotations.NullMarked;
