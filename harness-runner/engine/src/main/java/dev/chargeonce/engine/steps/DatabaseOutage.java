package dev.chargeonce.engine.steps;

import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.step.StatementFailure;
import dev.chargeonce.api.step.TableAccess;
import java.util.Optional;

/** A time in which databases refuse some statements and commits, whoever sends them. It is asked on the wire's thread. */
public interface DatabaseOutage {
    /** The error that a statement or a commit gets, if it does. */
    Optional<StatementFailure> refuses(ServerDefinition server, TableAccess access);
}
