package dev.chargeonce.postgres;

import dev.chargeonce.fault.ErrorCodes;
import dev.chargeonce.history.StepKind;
import java.util.Locale;
import java.util.Optional;

/** A trigger can raise any SQLSTATE, so a commit or a statement can fail with any. */
final class SqlStates implements ErrorCodes {
    private static final String SERIALIZATION_FAILURE = "40001";

    /** A violated constraint would not do, as a service may rightly take that for a duplicate. */
    private static final String DISK_FULL = "53100";

    @Override
    public Optional<String> find(StepKind step, String typed) {
        return switch (typed.toLowerCase(Locale.ROOT)) {
            case PASSING -> Optional.of(SERIALIZATION_FAILURE);
            case LASTING -> Optional.of(DISK_FULL);
            case READ_ONLY -> Optional.of("25006");
            default -> Optional.of(typed.toUpperCase(Locale.ROOT)).filter(code -> code.matches("[0-9A-Z]{5}"));
        };
    }

    @Override
    public String complaintAbout(String typed) {
        return "expected a SQLSTATE such as 40001, not '" + typed.toUpperCase(Locale.ROOT) + "'";
    }
}
