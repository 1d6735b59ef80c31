package dev.chargeonce.postgres.wire;

import dev.chargeonce.history.Writes;
import dev.chargeonce.postgres.server.PostgresSql;
import dev.chargeonce.sql.Statement.Effect;
import dev.chargeonce.sql.Statement.Rows;
import dev.chargeonce.sql.StatementReader;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** PostgreSQL's dialect of SQL. */
public final class Statements extends StatementReader {

    private static final Pattern WRITE = Pattern.compile(
            "(?<![\\w\"$.])(?:(?:for(?: no key)?|do|on|then) update\\b|(insert(?= into )|update|delete(?= from )|merge(?= into ))"
                    + "(?: into| from)? (?:only )?" + TABLE + ")",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern COPY_IN =
            Pattern.compile("(?i)copy " + TABLE + " ?(?:\\([^)]*+\\) ?)?from\\b( stdin\\b)?.*");
    private static final Pattern OPAQUE =
            Pattern.compile("(?i)(execute " + NAME + "|truncate\\b|create\\b|refresh\\b|do\\b).*");
    private static final Pattern RETURNS = Pattern.compile("(?i)^(select|with|execute)\\b|\\breturning\\b");
    private static final Pattern LOCKS = Pattern.compile("(?i)\\bfor (?:(?:no key )?update|(?:key )?share)\\b");
    private static final Pattern COUNTED = Pattern.compile("(?i)(insert|update|delete|merge) .*");
    private static final Map<Effect, Pattern> CONTROL = Map.of(
            Effect.BEGIN, Pattern.compile("(?i)(begin|start transaction)\\b.*"),
            Effect.COMMIT, Pattern.compile("(?i)(commit|end)( work| transaction)?( and( no)? chain)?"),
            Effect.ROLLBACK, Pattern.compile("(?i)(rollback|abort)( work| transaction)?( and( no)? chain)?"),
            Effect.PREPARE, Pattern.compile("(?i)prepare transaction( e)?"),
            Effect.COMMIT_PREPARED, Pattern.compile("(?i)commit prepared( e)?"),
            Effect.ROLLBACK_PREPARED, Pattern.compile("(?i)rollback prepared( e)?"));

    static final Statements READER = new Statements();

    private Statements() {
        super(PostgresSql.DIALECT, CONTROL);
    }

    @Override
    protected Set<Writes.Write> writes(String text) {
        Set<Writes.Write> writes = new HashSet<>();
        if (countsItsWrites(text) || text.regionMatches(true, 0, "with ", 0, 5)) {
            WRITE.matcher(text)
                    .results()
                    .filter(match -> match.group(1) != null)
                    .forEach(match -> writes.add(
                            new Writes.Write(match.group(1).toLowerCase(Locale.ROOT), unquote(match.group(2)))));
        }
        Matcher copy = COPY_IN.matcher(text);
        if (copy.matches()) {
            writes.add(new Writes.Write("insert", unquote(copy.group(1))));
        }
        return writes;
    }

    @Override
    protected boolean countsItsWrites(String text) {
        return COUNTED.matcher(text).matches();
    }

    @Override
    protected boolean locksRows(String text) {
        return LOCKS.matcher(text).find();
    }

    @Override
    protected Rows rows(String text) {
        Matcher copy = COPY_IN.matcher(text);
        if (copy.matches()) {
            return copy.group(2) == null ? Rows.NONE : Rows.COPIED_IN;
        }
        Matcher opaque = OPAQUE.matcher(text);
        boolean returnsNothing = opaque.matches() && !text.regionMatches(true, 0, "execute", 0, 7);
        return !returnsNothing && RETURNS.matcher(text).find() ? Rows.RETURNED : Rows.NONE;
    }

    @Override
    protected Optional<String> opaqueCommand(String text, String sql) {
        Matcher opaque = OPAQUE.matcher(text);
        if (!opaque.matches()) {
            return Optional.empty();
        }
        String command = opaque.group(1).toLowerCase(Locale.ROOT);
        return Optional.of(command.equals("do") ? shapeOfBlock(sql) : command);
    }

    /** The same for blocks that differ only in their values. */
    private static String shapeOfBlock(String sql) {
        return "do "
                + LITERAL.matcher(sql).replaceAll("").replaceAll("\\P{L}", "").hashCode();
    }
}
