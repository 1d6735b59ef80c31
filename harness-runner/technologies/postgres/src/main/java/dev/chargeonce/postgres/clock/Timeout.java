package dev.chargeonce.postgres.clock;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The timeouts of a session, and the error with which each ends a statement or the session. */
public enum Timeout {
    STATEMENT("statement_timeout", "ERROR", "57014", "canceling statement due to statement timeout"),
    LOCK("lock_timeout", "ERROR", "55P03", "canceling statement due to lock timeout"),
    TRANSACTION("transaction_timeout", "FATAL", "25P04", "terminating connection due to transaction timeout"),
    IDLE_IN_TRANSACTION(
            "idle_in_transaction_session_timeout",
            "FATAL",
            "25P03",
            "terminating connection due to idle-in-transaction timeout"),
    IDLE_SESSION("idle_session_timeout", "FATAL", "57P05", "terminating connection due to idle-session timeout");

    /** In place of a length that the wire could not read. */
    static final Duration UNKNOWN = Duration.ofMillis(-1);

    private static final Pattern LENGTH = Pattern.compile("(\\d{1,10}(?:\\.\\d{1,6})?) *(us|ms|s|min|h|d)?");
    private static final Map<String, Double> MILLIS_IN =
            Map.of("us", 0.001, "ms", 1.0, "s", 1e3, "min", 6e4, "h", 3.6e6, "d", 8.64e7);

    final String setting;
    public final String severity;
    public final String sqlState;
    public final String message;

    Timeout(String setting, String severity, String sqlState, String message) {
        this.setting = setting;
        this.severity = severity;
        this.sqlState = sqlState;
        this.message = message;
    }

    static Optional<Timeout> named(String setting) {
        return Stream.of(values())
                .filter(timeout -> timeout.setting.equalsIgnoreCase(setting.replace('-', '_')))
                .findFirst();
    }

    static Duration length(String value) {
        Matcher length = LENGTH.matcher(value.strip());
        if (!length.matches()) {
            return UNKNOWN;
        }
        double unit = MILLIS_IN.getOrDefault(requireNonNullElse(length.group(2), "ms"), 1.0);
        return Duration.ofMillis(Math.round(Double.parseDouble(length.group(1)) * unit));
    }

    boolean endsSession() {
        return severity.equals("FATAL");
    }

    /** That of the error which the server sends when the harness does this timeout's work. */
    String sqlStateOfSignal() {
        return endsSession() ? "57P01" : "57014";
    }
}
