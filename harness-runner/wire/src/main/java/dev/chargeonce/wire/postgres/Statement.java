package dev.chargeonce.wire.postgres;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.history.Ids;
import dev.chargeonce.history.Writes;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a statement does to its transaction, as far as its text shows. Writes inside functions and triggers do not. */
record Statement(
        Effect effect,
        boolean chains,
        Set<Writes.Write> writes,
        boolean countsItsWrites,
        Set<String> ids,
        Set<String> looksAt) {

    enum Effect {
        BEGIN,
        COMMIT,
        ROLLBACK,
        OTHER
    }

    static final Statement EMPTY = new Statement(Effect.OTHER, false, Set.of(), false, Set.of(), Set.of());

    private static final String NAME = "(?:\"[^\"]++\"|[\\p{L}_][\\p{L}\\d_$]*+)";
    private static final Pattern WRITE = Pattern.compile(
            "(?<![\\w\"$.])(?:(?:for(?: no key)?|do|on|then) update\\b|(insert(?= into )|update|delete(?= from )|merge(?= into ))"
                    + "(?: into| from)? (?:only )?(?:" + NAME + "\\.)*+(" + NAME + "))",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern LOOK =
            Pattern.compile("(?i)\\b(?:from|join|update) (?:only )?(?:" + NAME + "\\.)*+(" + NAME + ")");
    private static final Pattern BEGIN = Pattern.compile("(?i)(begin|start transaction)\\b.*");
    private static final Pattern COMMIT = Pattern.compile("(?i)(commit|end)( work| transaction)?( and( no)? chain)?");
    private static final Pattern ROLLBACK =
            Pattern.compile("(?i)(rollback|abort)( work| transaction)?( and( no)? chain)?");
    private static final Pattern COUNTED = Pattern.compile("(?i)(insert|update|delete|merge) .*");

    /** The statements of a query, which a simple query may have several of. */
    static List<Statement> parse(String sql) {
        Set<String> ids = Ids.in(sql);
        return SqlText.statements(sql).stream().map(text -> classify(text, ids)).toList();
    }

    private static Statement classify(String text, Set<String> ids) {
        Effect effect = BEGIN.matcher(text).matches()
                ? Effect.BEGIN
                : COMMIT.matcher(text).matches()
                        ? Effect.COMMIT
                        : ROLLBACK.matcher(text).matches() ? Effect.ROLLBACK : Effect.OTHER;
        boolean counted = COUNTED.matcher(text).matches();
        Set<Writes.Write> writes = new HashSet<>();
        if (counted || text.regionMatches(true, 0, "with ", 0, 5)) {
            WRITE.matcher(text)
                    .results()
                    .filter(match -> match.group(1) != null)
                    .forEach(match -> writes.add(
                            new Writes.Write(match.group(1).toLowerCase(Locale.ROOT), unquote(match.group(2)))));
        }
        return new Statement(
                effect,
                effect != Effect.OTHER && text.toLowerCase(Locale.ROOT).endsWith(" and chain"),
                writes,
                counted,
                ids,
                LOOK.matcher(text)
                        .results()
                        .map(match -> unquote(match.group(1)))
                        .collect(toSet()));
    }

    private static String unquote(String name) {
        return name.startsWith("\"") ? name.substring(1, name.length() - 1) : name.toLowerCase(Locale.ROOT);
    }
}
