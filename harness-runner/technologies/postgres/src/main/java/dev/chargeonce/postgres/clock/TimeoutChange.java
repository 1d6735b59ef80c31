package dev.chargeonce.postgres.clock;

import static java.util.stream.Collectors.joining;

import dev.chargeonce.postgres.server.PostgresSql;
import dev.chargeonce.sql.SqlText;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a statement does to a timeout. No session can read the settings of another, so they are read from the wire.
 *
 * @param length null for the one that the session began with
 */
public record TimeoutChange(
        Timeout timeout, Scope scope, @Nullable Duration length) {
    public enum Scope {
        TRANSACTION,
        SESSION,
        /** A function, a role or a database has it, so any session may. */
        SERVER
    }

    private static final String NAME = Stream.of(Timeout.values())
            .map(timeout -> timeout.setting)
            .collect(joining("|", "(?<![\\w.])(?<name>", ")\\b"));
    private static final Pattern SET = Pattern.compile(
            "set (?:session |(?<local>local) )?\"?" + NAME + "\"? ?(?:=|to\\b) ?['\"]?(?<value>[^'\"]*)['\"]?");
    private static final Pattern SET_CONFIG = Pattern.compile("select (?:pg_catalog\\.)?set_config ?\\( ?'" + NAME
            + "' ?, ?'(?<value>[^']*)' ?, ?(?:(?<local>true)|false) ?\\)");
    private static final Pattern RESET = Pattern.compile("(?:reset|discard) (?:all|" + NAME + ")");
    private static final Pattern MAY_SET = Pattern.compile("(?:\\bset\\s+(?:\\w+\\s+)?\"?|')" + NAME);
    private static final Pattern OPTION = Pattern.compile("(?:-c\\s*|--)([\\w-]+)=((?:\\\\.|\\S)+)");

    /** Takes SQL in lower case. */
    static List<TimeoutChange> in(String sql) {
        if (!sql.contains("_timeout") && !sql.contains("reset") && !sql.contains("discard")) {
            return List.of();
        }
        List<TimeoutChange> changes = new ArrayList<>();
        StringBuilder statement = new StringBuilder();
        for (int at = 0, end; at < sql.length(); at = end) {
            end = PostgresSql.DIALECT.endOfToken(sql, at);
            String token = sql.substring(at, end);
            if (token.equals(";")) {
                changes.addAll(inOne(statement));
                statement.setLength(0);
            } else {
                statement.append(SqlText.isBlank(token) ? " " : token);
            }
        }
        changes.addAll(inOne(statement));
        return changes;
    }

    private static List<TimeoutChange> inOne(CharSequence statement) {
        String text = statement.toString().replaceAll("\\s+", " ").strip();
        for (Pattern form : List.of(SET, SET_CONFIG)) {
            Matcher set = form.matcher(text);
            if (set.matches()) {
                String value = set.group("value");
                return List.of(new TimeoutChange(
                        Timeout.named(set.group("name")).orElseThrow(),
                        set.group("local") == null ? Scope.SESSION : Scope.TRANSACTION,
                        value.equals("default") ? null : Timeout.length(value)));
            }
        }
        Matcher reset = RESET.matcher(text);
        if (reset.matches()) {
            String name = reset.group("name");
            return (name == null ? Stream.of(Timeout.values()) : Timeout.named(name).stream())
                    .map(timeout -> new TimeoutChange(timeout, Scope.SESSION, null))
                    .toList();
        }
        if (text.matches("(?:select|show|with)\\b.*") && !text.contains("set_config")) {
            return List.of();
        }
        Scope scope = text.matches("(?:create|alter|prepare)\\b.*") ? Scope.SERVER : Scope.SESSION;
        return MAY_SET.matcher(text)
                .results()
                .map(found -> new TimeoutChange(Timeout.named(found.group(1)).orElseThrow(), scope, Timeout.UNKNOWN))
                .toList();
    }

    /** What a call of {@code set_config} may do with these parameters. */
    public static List<TimeoutChange> namedIn(String parameters) {
        return Stream.of(Timeout.values())
                .filter(timeout -> parameters.toLowerCase(Locale.ROOT).contains(timeout.setting))
                .map(timeout -> new TimeoutChange(timeout, Scope.SESSION, Timeout.UNKNOWN))
                .toList();
    }

    /** The timeouts that a start-up packet asks for. */
    static Map<Timeout, Duration> atStartUp(Map<String, String> parameters) {
        Map<Timeout, Duration> lengths = new EnumMap<>(Timeout.class);
        BiConsumer<String, String> set = (name, value) ->
                Timeout.named(name).ifPresent(timeout -> lengths.put(timeout, Timeout.length(value.replace("\\", ""))));
        OPTION.matcher(parameters.getOrDefault("options", ""))
                .results()
                .forEach(option -> set.accept(option.group(1), option.group(2)));
        parameters.forEach(set);
        return lengths;
    }
}
