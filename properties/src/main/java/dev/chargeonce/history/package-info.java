/**
 * What happened in a run, as data. A run appends {@link dev.chargeonce.history.Event}s; a {@link
 * dev.chargeonce.history.History} sorts them into one story for each idempotency key.
 */
@NullMarked
package dev.chargeonce.history;

import org.jspecify.annotations.NullMarked;
