package dev.chargeonce.sql;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.api.commit.DatabaseWrites;
import dev.chargeonce.history.Ids;
import dev.chargeonce.history.Writes;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Tells what statements seem to do. A dialect gives its own patterns. They are tried on {@code text}, which is one
 * statement as {@link SqlText#statements} gives it; {@code sql} is the whole query as it was sent.
 */
public abstract class StatementReader {
    /** A name, bare or quoted. */
    protected static final String NAME = "(?:\"[^\"]++\"|`[^`]++`|[\\p{L}_][\\p{L}\\d_$]*+)";

    /** A name that may have a schema before it. Its one group is the name alone, for {@link #unquote}. */
    protected static final String TABLE = "(?:" + NAME + "\\.)*+(" + NAME + ")";

    protected static final Pattern LITERAL = Pattern.compile("'([^']*+)'");

    private static final Pattern LOOK = Pattern.compile("(?i)\\b(?:from|join|update) (?:only )?" + TABLE);
    private static final Pattern CALL = Pattern.compile("(?<![\\p{L}\\d_$])(" + NAME + ") ?\\(");

    private final TableFinder tables = new TableFinder(this::unquote);
    private final SqlText dialect;
    private final Map<Statement.Effect, Pattern> control;

    /** Each pattern of {@code control} matches the whole of a statement with that effect, and of no other. */
    protected StatementReader(SqlText dialect, Map<Statement.Effect, Pattern> control) {
        this.dialect = dialect;
        this.control = control;
    }

    protected abstract Set<Writes.Write> writes(String text);

    /** See {@link Statement#countsItsWrites}. */
    protected abstract boolean countsItsWrites(String text);

    protected abstract Statement.Rows rows(String text);

    /** Whether it takes locks that a server which is read-only refuses. */
    protected abstract boolean locksRows(String text);

    /** If the text does not show what it writes, a name that is the same for all commands which write alike. */
    protected abstract Optional<String> opaqueCommand(String text, String sql);

    /** The name of the two-phase transaction that a control statement speaks of. */
    protected String preparedAs(String sql) {
        return LITERAL.matcher(sql).results().map(literal -> literal.group(1)).reduce("", (earlier, later) -> later);
    }

    /** A name as the server's catalog has it. */
    protected String unquote(String name) {
        return name.startsWith("\"") || name.startsWith("`")
                ? name.substring(1, name.length() - 1)
                : name.toLowerCase(Locale.ROOT);
    }

    /** The statements of a query, which may have several. */
    public final List<Statement> parse(String sql) {
        Set<String> ids = Ids.in(sql);
        return dialect.statements(sql).stream()
                .map(text -> classify(text, sql, ids))
                .toList();
    }

    /** The query up to the statement of this index, and then another in its place. */
    public final String endingWith(String sql, int index, String other) {
        return sql.substring(0, dialect.startOfStatement(sql, index)) + other;
    }

    /** Reads one statement, for a dialect that must also look at its text. */
    protected final Statement classify(String text, String sql, Set<String> ids) {
        for (Map.Entry<Statement.Effect, Pattern> kind : control.entrySet()) {
            if (kind.getValue().matcher(text).matches()) {
                boolean chains = text.toLowerCase(Locale.ROOT).contains(" and chain");
                return Statement.control(kind.getKey(), chains, ids, preparedAs(sql));
            }
        }
        Set<Writes.Write> writes = writes(text);
        Set<String> looksAt = namesIn(LOOK, text);
        Set<String> names = new HashSet<>(looksAt);
        names.addAll(namesIn(CALL, text));
        writes.forEach(write -> names.add(DatabaseWrites.writeTo(write.table())));
        opaqueCommand(text, sql).ifPresent(command -> names.add(DatabaseWrites.OPAQUE + command));
        return new Statement(
                Statement.Effect.OTHER,
                false,
                writes,
                countsItsWrites(text),
                ids,
                looksAt,
                names,
                rows(text),
                "",
                tables.accessOf(text, writes, locksRows(text)));
    }

    private Set<String> namesIn(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .map(match -> unquote(match.group(1)))
                .collect(toSet());
    }
}
