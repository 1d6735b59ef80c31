package dev.chargeonce.fault.kind;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.FaultOptions;
import dev.chargeonce.fault.Hold;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.Peer;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.history.StepKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A database takes no writes for a while, as after a failover. Reads go on. */
public record ReadOnly(Peer database) implements Action {
    public static final FaultKind KIND = FaultKind.of(
                    "read-only", Reach.STACK, FaultKind.ANY_STEP_OR_STATEMENT, ReadOnly::read)
            .taking("when", "for", "node");

    private static final Peer EVERY_DATABASE = Peer.of(ServerRole.DATABASE);

    /** Every database, from this step on. */
    public static Fault from(StepPattern step, TimeSpan length) {
        return Fault.of(new ReadOnly(EVERY_DATABASE), step).held(new Hold(length, List.of()));
    }

    private static ReadOnly read(FaultOptions options) {
        options.requireHold();
        return new ReadOnly(options.database());
    }

    @Override
    public FaultKind kind() {
        return KIND;
    }

    @Override
    public <S> S strike(Injector<S> injector, @Nullable StepKind step) {
        return injector.makeReadOnly(database);
    }

    @Override
    public Optional<SystemShape.Feature> needs() {
        return Optional.of(SystemShape.Feature.DATABASE);
    }

    @Override
    public Map<String, Object> options() {
        return database.equals(EVERY_DATABASE) ? Map.of() : Map.of("node", database.name());
    }
}
