package dev.chargeonce.fault.kind;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.ErrorCodes;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One statement of an order fails, and its transaction is left as the server leaves it after that error.
 *
 * @param error {@link ErrorCodes#PASSING}, {@link ErrorCodes#LASTING}, or a server's own error as typed
 */
public record FailStatement(String error) implements Action {
    public static final FaultKind KIND = FaultKind.of(
                    "fail-statement",
                    Reach.MESSAGE,
                    Set.of(StepKind.STATEMENT),
                    options -> new FailStatement(options.databaseError()))
            .taking("repeat", "error");

    /** Once, at the nth statement of this name that an order runs. */
    public static Fault at(StepName statement, int occurrence, String error) {
        return Fault.of(new FailStatement(error), StepPattern.exactly(statement, occurrence));
    }

    @Override
    public FaultKind kind() {
        return KIND;
    }

    @Override
    public <S> S strike(Injector<S> injector, @Nullable StepKind step) {
        return injector.failStatement(error);
    }

    @Override
    public Map<String, Object> options() {
        return error.equals(ErrorCodes.PASSING) ? Map.of() : Map.of("error", error);
    }
}
