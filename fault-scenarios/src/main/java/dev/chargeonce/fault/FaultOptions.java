package dev.chargeonce.fault;

import dev.chargeonce.history.StepKind;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import java.util.Optional;

/** The fields of one fault in a scenario file, from which its kind reads its own options. */
public interface FaultOptions {
    Fields fields();

    /** Not for a fault of the client, which has none. */
    StepKind step();

    Fault.Moment moment();

    /** A duration, or the name of one of the system's timers. */
    Optional<TimeSpan> timeSpan(String name);

    /** Refuses the fault unless it says how long it lasts. */
    void requireHold();

    Peer link();

    Peer node();

    /** The database server that {@code node} names, or else all of them. */
    Peer database();

    /** The fault's {@code error}, which a database must know, or else the one that passes. */
    String databaseError();

    /** An error that a server which sees the fault's step knows. */
    String serverError(Value error);

    /** The name of one of the system file's operations. */
    String operation();
}
