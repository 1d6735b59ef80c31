package dev.chargeonce.sql;

import static dev.chargeonce.sql.StatementReader.NAME;
import static dev.chargeonce.sql.StatementReader.TABLE;

import dev.chargeonce.api.step.TableAccess;
import dev.chargeonce.history.Writes;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the tables in the text of a statement, and names the statement by them. It cannot see into a view or a routine. */
final class TableFinder {
    private static final Pattern RUNS =
            pattern("\\(* ?(?:select|with|insert|replace|update|delete|merge|copy|load|call)\\b");
    private static final Pattern SOURCE = pattern("(?<!distinct )\\b(?:from|join|using) ?(?:only )?(?<![\\p{L}_])");
    private static final Pattern ITEM = pattern("((?:" + NAME + "\\.)*+)(" + NAME + ")(?! ?\\()");
    private static final Pattern NEXT_ITEM = pattern("(?: (?:as )?" + NAME + ")? ?, ?");

    /** Functions in whose arguments FROM or USING stands before no table. */
    private static final Pattern NOT_A_SOURCE =
            pattern("\\b(?:extract|substring|trim|overlay|convert) ?\\([^()]*?\\b(?:from|using)\\b");

    private static final Pattern SUBQUERY_NAME = pattern(
            "(?:\\bwith(?: recursive)? |, ?)(" + NAME + ") ?(?:\\([^()]*+\\) ?)?as(?: not)?(?: materialized)? ?\\(");

    private static final Pattern CATALOG =
            pattern("[\"`]?(?:pg_catalog|information_schema|performance_schema)[\"`]?\\.");
    private static final Pattern NO_TABLE = pattern("dual|stdin|pg_\\w+");

    /** A sequence is asked only now and then, for a block of ids. */
    private static final Pattern ROUTINE = pattern("(?:select (?:\\* from )?|call )(?!nextval\\b)" + TABLE + " ?\\(");

    private final UnaryOperator<String> unquote;

    TableFinder(UnaryOperator<String> unquote) {
        this.unquote = unquote;
    }

    private static Pattern pattern(String expression) {
        return Pattern.compile(expression, Pattern.CASE_INSENSITIVE);
    }

    TableAccess accessOf(String text, Set<Writes.Write> writes, boolean locksRows) {
        if (!RUNS.matcher(text).lookingAt()) {
            return TableAccess.NONE;
        }
        Set<String> tables = sourcesIn(NOT_A_SOURCE.matcher(text).replaceAll("("));
        Set<String> written = new Writes(writes).tables();
        String subject = writes.isEmpty() ? subjectOfRead(text, tables) : new Writes(writes).toString();
        tables.addAll(written);
        return new TableAccess(subject, tables, locksRows ? tables : written);
    }

    private String subjectOfRead(String text, Set<String> tables) {
        if (!tables.isEmpty()) {
            return "select:" + String.join(",", tables);
        }
        Matcher routine = ROUTINE.matcher(text);
        return routine.lookingAt() ? Writes.CALL + ":" + unquote.apply(routine.group(1)) : "";
    }

    private Set<String> sourcesIn(String text) {
        Set<String> tables = new TreeSet<>();
        Matcher item = ITEM.matcher(text);
        Matcher next = NEXT_ITEM.matcher(text);
        for (Matcher source = SOURCE.matcher(text); source.find(); ) {
            int at = source.end();
            while (at >= 0 && item.region(at, text.length()).lookingAt()) {
                if (!CATALOG.matcher(item.group(1)).matches()
                        && !NO_TABLE.matcher(item.group(2)).matches()) {
                    tables.add(unquote.apply(item.group(2)));
                }
                at = next.region(item.end(), text.length()).lookingAt() ? next.end() : -1;
            }
        }
        SUBQUERY_NAME.matcher(text).results().forEach(name -> tables.remove(unquote.apply(name.group(1))));
        return tables;
    }
}
