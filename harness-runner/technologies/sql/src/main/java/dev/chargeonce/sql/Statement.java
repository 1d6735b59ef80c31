package dev.chargeonce.sql;

import dev.chargeonce.api.commit.DatabaseWrites;
import dev.chargeonce.api.step.TableAccess;
import dev.chargeonce.history.Writes;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * What a statement seems to do, by its text. The database's log has the last word: see {@link DatabaseWrites}.
 *
 * @param chains whether a new transaction begins as this one ends
 * @param countsItsWrites whether a row count of 0 in its answer means that it wrote nothing
 * @param names all behind which a write could hide: what it calls, reads and writes
 * @param preparedAs the name of a two-phase transaction
 * @param access what a fault can be aimed at
 */
public record Statement(
        Effect effect,
        boolean chains,
        Set<Writes.Write> writes,
        boolean countsItsWrites,
        Set<String> ids,
        Set<String> looksAt,
        Set<String> names,
        Rows rows,
        String preparedAs,
        TableAccess access) {
    public enum Effect {
        BEGIN,
        COMMIT,
        ROLLBACK,
        PREPARE,
        COMMIT_PREPARED,
        ROLLBACK_PREPARED,
        OTHER
    }

    /** Rows that travel apart from the statement, and may be all that tells whose it is. */
    public enum Rows {
        NONE,
        RETURNED,
        COPIED_IN
    }

    public static final Statement EMPTY = control(Effect.OTHER, false, Set.of(), "");
    public static final Statement BEGINNING = control(Effect.BEGIN, false, Set.of(), "");
    public static final Statement COMMITTING = control(Effect.COMMIT, false, Set.of(), "");

    /** The ids in its text and in these parameters. */
    public Set<String> idsWith(Set<String> parameters) {
        if (ids.isEmpty()) {
            return parameters;
        }
        Set<String> all = new LinkedHashSet<>(ids);
        all.addAll(parameters);
        return all;
    }

    static Statement control(Effect effect, boolean chains, Set<String> ids, String preparedAs) {
        return new Statement(
                effect, chains, Set.of(), false, ids, Set.of(), Set.of(), Rows.NONE, preparedAs, TableAccess.NONE);
    }
}
