package dev.chargeonce.fault.kind;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.ErrorCodes;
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
import dev.chargeonce.input.Fields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * For a while every statement that touches one table fails, and the rest of the database works.
 *
 * @param table missing for the tables that the fault's own statement is named for
 * @param onlyWrites whether reads that take no lock go on
 */
public record FailTable(Peer database, @Nullable String table, boolean onlyWrites, String error) implements Action {
    public static final FaultKind KIND = FaultKind.of(
                    "fail-table", Reach.STACK, FaultKind.ANY_STEP_OR_STATEMENT, FailTable::read)
            .taking("when", "for", "node", "table", "statements", "error");

    private static final Peer EVERY_DATABASE = Peer.of(ServerRole.DATABASE);
    private static final String WRITES = "writes";

    /** The table of this name in every database, from this step on. */
    public static Fault from(StepPattern step, String table, boolean onlyWrites, String error, TimeSpan length) {
        return Fault.of(new FailTable(EVERY_DATABASE, table, onlyWrites, error), step)
                .held(new Hold(length, List.of()));
    }

    private static FailTable read(FaultOptions options) {
        options.requireHold();
        Fields fields = options.fields();
        boolean stepNamesIt =
                options.step() == StepKind.STATEMENT && options.moment().isAtStep();
        return new FailTable(
                options.database(),
                stepNamesIt && fields.find("table").isEmpty()
                        ? null
                        : fields.get("table").text().strip(),
                fields.find("statements")
                        .filter(which -> which.oneOf("kind of statement", List.of("all", WRITES))
                                .equals(WRITES))
                        .isPresent(),
                options.databaseError());
    }

    @Override
    public FaultKind kind() {
        return KIND;
    }

    @Override
    public <S> S strike(Injector<S> injector, @Nullable StepKind step) {
        return injector.failTable(database, table, onlyWrites, error);
    }

    @Override
    public Optional<SystemShape.Feature> needs() {
        return Optional.of(SystemShape.Feature.DATABASE);
    }

    @Override
    public Map<String, Object> options() {
        Map<String, Object> options = new LinkedHashMap<>();
        if (!database.equals(EVERY_DATABASE)) {
            options.put("node", database.name());
        }
        if (table != null) {
            options.put("table", table);
        }
        if (onlyWrites) {
            options.put("statements", WRITES);
        }
        if (!error.equals(ErrorCodes.PASSING)) {
            options.put("error", error);
        }
        return options;
    }
}
