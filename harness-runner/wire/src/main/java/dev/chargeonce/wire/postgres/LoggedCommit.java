package dev.chargeonce.wire.postgres;

import dev.chargeonce.history.Writes;
import java.time.Instant;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A transaction as the database's log has it.
 *
 * @param at by this machine's clock
 * @param ids those in its rows; seldom needed, and costly to find
 */
public record LoggedCommit(Instant at, Set<Writes.Write> writes, Supplier<Set<String>> ids) {}
