package dev.chargeonce.fault;

import dev.chargeonce.history.StepKind;
import java.util.Optional;

/** The errors with which one kind of server refuses a step. */
public interface ErrorCodes {
    /** Stands for an error that a caller is meant to retry. */
    String PASSING = "passing";
    /** Stands for an error that no client library retries by itself. */
    String LASTING = "lasting";

    /** Stands for the error with which a database that is read-only refuses a write. Every database has it. */
    String READ_ONLY = "read-only";

    /** The error in the server's own spelling, if it has such a one. Every server has the two above. */
    Optional<String> find(StepKind step, String typed);

    /** Says what was expected in place of a code that {@link #find} does not know. */
    String complaintAbout(String typed);
}
