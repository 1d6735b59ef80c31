package dev.chargeonce.fault;

import dev.chargeonce.history.StepKind;
import java.util.Optional;

/** What a server is to the system, which decides the steps that it sees. */
public enum ServerRole {
    /** It has transactions, and a log of those that committed. */
    DATABASE,
    /** Each command takes effect at once, and keys may expire. */
    KEY_VALUE,
    BROKER;

    /** The role of the servers that see steps of this kind; missing for HTTP. */
    public static Optional<ServerRole> at(StepKind kind) {
        return switch (kind) {
            case SERVE, CALL -> Optional.empty();
            case COMMIT, STATEMENT -> Optional.of(DATABASE);
            case COMMAND -> Optional.of(KEY_VALUE);
            case PRODUCE, DELIVER, OFFSET_COMMIT, TRANSACTION_COMMIT -> Optional.of(BROKER);
        };
    }
}
