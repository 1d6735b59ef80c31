package dev.chargeonce.mysql.dialect;

import dev.chargeonce.fault.ErrorCodes;
import dev.chargeonce.history.StepKind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The errors with which a commit or a statement can be refused. SQLSTATEs are among them, so one scenario serves any database. */
public final class MySqlErrors implements ErrorCodes {
    /** An error as the server sends it. */
    public record ServerError(int number, String state, String message) {
        /** After any other error of a statement, the transaction goes on without it. */
        public boolean undoesTheTransaction() {
            return number == DEADLOCK || number == LOCK_TABLE_FULL;
        }
    }

    private static final int DEADLOCK = 1213;
    private static final int LOCK_TABLE_FULL = 1206;

    private static final String GENERAL_STATE = "HY000";
    private static final String REFUSED = "Refused by chargeonce";

    /** The number of an error that a SIGNAL statement raises, which may have any SQLSTATE. */
    public static final int SIGNALLED = 1644;

    /** Those from 2000 to 2999 are a client's own. */
    private static final Pattern NUMBER = Pattern.compile("[13-9]\\d{3}");

    private static final Pattern STATE = Pattern.compile("(?!00)\\d[0-9A-Z]{4}|(?:F0|H[VY]|P0|X[AX])[0-9A-Z]{3}");
    private static final Map<String, String> ALIASES = Map.of(
            "deadlock",
            "1213",
            PASSING,
            "1213",
            "40001",
            "1213",
            "40p01",
            "1213",
            "lock-wait",
            "1205",
            "55p03",
            "1205",
            READ_ONLY,
            "1290",
            "25006",
            "1290",
            LASTING,
            "1105",
            "23505",
            "1062");
    private static final List<ServerError> KNOWN = List.of(
            new ServerError(1213, "40001", "Deadlock found when trying to get lock; try restarting transaction"),
            new ServerError(1205, GENERAL_STATE, "Lock wait timeout exceeded; try restarting transaction"),
            new ServerError(
                    1290,
                    GENERAL_STATE,
                    "The MySQL server is running with the --read-only option so it cannot execute this statement"),
            new ServerError(1062, "23000", "Duplicate entry"),
            new ServerError(1317, "70100", "Query execution was interrupted"),
            new ServerError(1969, "70100", "Query execution was interrupted (max_statement_time exceeded)"),
            new ServerError(
                    3024, GENERAL_STATE, "Query execution was interrupted, maximum statement execution time exceeded"),
            new ServerError(1792, "25006", "Cannot execute statement in a READ ONLY transaction."));

    @Override
    public Optional<String> find(StepKind step, String typed) {
        return step == StepKind.COMMIT || step == StepKind.STATEMENT ? spelling(typed) : Optional.empty();
    }

    private static Optional<String> spelling(String typed) {
        String code = ALIASES.getOrDefault(typed.toLowerCase(Locale.ROOT), typed.toUpperCase(Locale.ROOT));
        return Optional.of(code).filter(NUMBER.asMatchPredicate().or(STATE.asMatchPredicate()));
    }

    @Override
    public String complaintAbout(String typed) {
        return "'" + typed + "' is no MySQL error; use deadlock, lock-wait, read-only, an error number such as 1213,"
                + " or a SQLSTATE such as 40001";
    }

    /** Takes any code that {@link #find} knows. */
    public static ServerError of(String typed) {
        String code = spelling(typed).orElseThrow(() -> new IllegalArgumentException("no MySQL error: " + typed));
        if (!NUMBER.matcher(code).matches()) {
            return new ServerError(SIGNALLED, code, REFUSED);
        }
        int number = Integer.parseInt(code);
        return KNOWN.stream()
                .filter(error -> error.number() == number)
                .findFirst()
                .orElse(new ServerError(number, GENERAL_STATE, REFUSED));
    }
}
