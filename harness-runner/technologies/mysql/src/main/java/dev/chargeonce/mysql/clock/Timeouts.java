package dev.chargeonce.mysql.clock;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The timeouts of a session, by the names of their variables. MySQL and MariaDB each have some that the other lacks. */
record Timeouts(Map<String, Duration> lengths) {
    static final String ROW_LOCK = "innodb_lock_wait_timeout";
    static final String TABLE_LOCK = "lock_wait_timeout";
    static final String IDLE = "wait_timeout";
    static final String IDLE_TRANSACTION = "idle_transaction_timeout";
    static final String IDLE_READER = "idle_readonly_transaction_timeout";
    static final String IDLE_WRITER = "idle_write_transaction_timeout";

    /** MariaDB's, for any statement. */
    static final String STATEMENT = "max_statement_time";

    /** MySQL's, for a SELECT alone, and the only one in milliseconds. */
    static final String SELECT = "max_execution_time";

    static final List<String> NAMES =
            List.of(ROW_LOCK, TABLE_LOCK, IDLE, IDLE_TRANSACTION, IDLE_READER, IDLE_WRITER, STATEMENT, SELECT);
    static final Timeouts NONE = new Timeouts(Map.of());

    /** Reads each {@code name=number} or {@code name(number)} in a text. */
    static Timeouts in(String text) {
        Map<String, Duration> lengths = new HashMap<>();
        ASSIGNMENT.matcher(text).results().forEach(found -> {
            double millis = Double.parseDouble(found.group(2)) * (found.group(1).equals(SELECT) ? 1 : 1_000);
            lengths.put(found.group(1), Duration.ofMillis(Math.round(millis)));
        });
        return new Timeouts(lengths);
    }

    private static final Pattern ASSIGNMENT =
            Pattern.compile("\\b(" + String.join("|", NAMES) + ")\\s*[=(]\\s*(\\d{1,10}(?:\\.\\d+)?)\\b");

    /** Zero if it is off. */
    Duration of(String name) {
        return lengths.getOrDefault(name, Duration.ZERO);
    }

    Timeouts with(Timeouts others) {
        Map<String, Duration> both = new HashMap<>(lengths);
        both.putAll(others.lengths);
        return new Timeouts(both);
    }

    /** A query whose one value gives these same timeouts as its session has them, in the form that {@link #in} reads. */
    String query() {
        return lengths.keySet().stream()
                .map(name -> "' " + name + "=', @@session." + name)
                .collect(joining(", ", "select concat(", ") limit 1"));
    }
}
