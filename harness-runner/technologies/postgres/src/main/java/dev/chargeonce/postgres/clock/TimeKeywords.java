package dev.chargeonce.postgres.clock;

import dev.chargeonce.postgres.server.PostgresSql;
import dev.chargeonce.sql.SqlText;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns the keywords and literals that read the time, which no function can stand in for, into calls of the functions
 * that follow the run's clock. It goes into the bodies of functions and of DO blocks, and leaves other texts alone.
 */
public final class TimeKeywords {
    private static final Set<String> KEYWORDS =
            Set.of("current_timestamp", "current_date", "current_time", "localtimestamp", "localtime");
    private static final Map<String, String> LITERALS = Map.of(
            "'now'", "pg_catalog.now()",
            "'today'", "pg_catalog.\"current_date\"()",
            "'tomorrow'", "(pg_catalog.\"current_date\"() + 1)",
            "'yesterday'", "(pg_catalog.\"current_date\"() - 1)");
    private static final Set<String> KEPT = Set.of("create", "alter", "prepare");
    private static final List<String> HINTS =
            List.of("current_time", "current_date", "localtime", "'now'", "'today'", "'tomorrow'", "'yesterday'");

    private static final String TYPE =
            "(?:timestamptz|timetz|date|time(?:stamp)?(?:\\s+with(?:out)?\\s+time\\s+zone)?)";
    private static final Pattern CAST_AFTER = Pattern.compile("(?i)\\s*(?:::|as\\s)\\s*" + TYPE + "\\b");
    private static final Pattern TYPE_BEFORE = Pattern.compile("(?i)(?<![\\w.\"])" + TYPE + "\\s*$");
    private static final int LONGEST_TYPE = 60;

    /** As old dumps have it in defaults. Unlike the other forms, it is read at each use. */
    private static final Pattern THROUGH_TEXT = Pattern.compile("(?i)::text(?=\\)?::" + TYPE + "\\b)");

    private static final Pattern PRECISION = Pattern.compile("\\s*\\(\\s*\\d+\\s*\\)");

    private final String sql;
    private final boolean inBody;
    private final boolean reused;
    private final Consumer<String> unmovable;
    private final StringBuilder out = new StringBuilder();
    private String command = "";
    private String previous = "";
    private int at;

    private TimeKeywords(String sql, boolean inBody, boolean reused, Consumer<String> unmovable) {
        this.reused = reused;
        this.sql = sql;
        this.inBody = inBody;
        this.unmovable = unmovable;
    }

    /** {@code unmovable} is told of each use that stays on the machine's time. */
    public static String rewrite(String sql, boolean reused, Consumer<String> unmovable) {
        return hasHint(sql) ? new TimeKeywords(sql, false, reused, unmovable).rewritten() : sql;
    }

    private static boolean hasHint(String sql) {
        String lower = sql.toLowerCase(Locale.ROOT);
        return HINTS.stream().anyMatch(lower::contains);
    }

    private String rewritten() {
        while (at < sql.length()) {
            int from = at;
            at = PostgresSql.DIALECT.endOfToken(sql, from);
            String token = sql.substring(from, at);
            if (!SqlText.isBlank(token)) {
                String lower = token.toLowerCase(Locale.ROOT);
                String replacement = replace(token, lower);
                out.append(replacement);
                command = token.equals(";") ? "" : command.isEmpty() ? lower : command;
                previous = lower;
            } else {
                out.append(token);
            }
        }
        return out.toString();
    }

    private String replace(String token, String lower) {
        if (KEYWORDS.contains(lower) && !previous.equals("as") && !previous.equals(".")) {
            return "pg_catalog.\"" + lower + (ahead(PRECISION).lookingAt() ? "\"" : "\"()");
        }
        boolean isText = token.length() > 1 && (token.charAt(0) == '\'' || token.charAt(0) == '$');
        if (!isText || !hasHint(token)) {
            return token;
        }
        String call = LITERALS.get(lower);
        if (call != null) {
            return literal(token, call);
        }
        if (command.equals("do") || (previous.equals("as") && command.equals("create"))) {
            return body(token);
        }
        if (inBody || (previous.equals("e") && command.equals("create"))) {
            unmovable.accept("reads the time in SQL that a function puts together");
        }
        return token;
    }

    private String body(String quoted) {
        if (quoted.charAt(0) == '\'') {
            String text = quoted.substring(1, quoted.length() - 1).replace("''", "'");
            return quoted.endsWith("'") ? "'" + rewriteBody(text).replace("'", "''") + "'" : quoted;
        }
        String tag = quoted.substring(0, quoted.indexOf('$', 1) + 1);
        return tag + rewriteBody(quoted.substring(tag.length()).replace(tag, "")) + (quoted.endsWith(tag) ? tag : "");
    }

    private String rewriteBody(String body) {
        return new TimeKeywords(body, true, true, unmovable).rewritten();
    }

    private String literal(String token, String call) {
        Matcher throughText = ahead(THROUGH_TEXT);
        if (throughText.lookingAt()) {
            at = throughText.end();
            return call;
        }
        // The server reads it once and keeps the value. That is often a bug, which a call would hide.
        if (!reused && !KEPT.contains(command)) {
            if (ahead(CAST_AFTER).lookingAt()) {
                return call;
            }
            Matcher type = TYPE_BEFORE
                    .matcher(out)
                    .region(Math.max(0, out.length() - LONGEST_TYPE), out.length())
                    .useTransparentBounds(true);
            if (type.find()) {
                String cast = "cast(" + call + " as " + type.group() + ")";
                out.setLength(type.start());
                return cast;
            }
        }
        unmovable.accept("got the literal " + token + ", which may stand for a time");
        return token;
    }

    private Matcher ahead(Pattern pattern) {
        return pattern.matcher(sql).region(at, sql.length());
    }
}
