package dev.chargeonce.fault.kind;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.ErrorCodes;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.FaultOptions;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.Repeat;
import dev.chargeonce.fault.Side;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.SweepRule;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.input.Names;
import dev.chargeonce.input.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The caller gets an error, either in place of the work or, over HTTP, after it.
 *
 * @param error an HTTP status, {@link ErrorCodes#PASSING}, {@link ErrorCodes#LASTING}, or a server's own error as typed
 */
public record Refuse(Side side, String error) implements Action {
    private static final String UNAVAILABLE = "503";
    private static final String BAD_REQUEST = "400";

    public static final FaultKind REJECT = FaultKind.of(
                    "reject", Reach.MESSAGE, FaultKind.REQUESTS, options -> read(Side.REQUEST, options))
            .taking("repeat", "error")
            .swept(SweepRule.of((step, system) -> Fault.of(passing(Side.REQUEST, step.kind()), step))
                    .alsoLasting(Refuse::outage));
    public static final FaultKind FAIL_AFTER = FaultKind.of(
                    "fail-after",
                    Reach.MESSAGE,
                    Set.of(StepKind.SERVE, StepKind.CALL),
                    options -> read(Side.REPLY, options))
            .taking("repeat", "error")
            .swept(SweepRule.of((step, system) -> Fault.of(passing(Side.REPLY, step.kind()), step))
                    .alsoLasting());

    private static Refuse read(Side side, FaultOptions options) {
        return options.fields()
                .find("error")
                .map(error -> options.step().isHttp() ? status(side, error) : options.serverError(error))
                .map(error -> new Refuse(side, error))
                .orElse(passing(side, options.step()));
    }

    private static String status(Side side, Value error) {
        Optional<String> general = Names.find(error.text().strip(), List.of(ErrorCodes.PASSING, ErrorCodes.LASTING));
        if (general.isEmpty()) {
            return String.valueOf(error.number(400, 599));
        }
        if (general.get().equals(ErrorCodes.LASTING) && side == Side.REPLY) {
            throw error.error("a lasting error says that nothing was done, so fail-after has none; name a status");
        }
        return general.get().equals(ErrorCodes.PASSING) ? UNAVAILABLE : BAD_REQUEST;
    }

    /** Rejects with an error that no client library retries by itself. */
    public static Refuse lasting(StepKind step) {
        return new Refuse(Side.REQUEST, step.isHttp() ? BAD_REQUEST : ErrorCodes.LASTING);
    }

    /** Gives an error that a caller is meant to retry. */
    public static Refuse passing(Side side, StepKind step) {
        return new Refuse(side, step.isHttp() ? UNAVAILABLE : ErrorCodes.PASSING);
    }

    /** A producer retries a passing error by itself, so the service would count one failure for them all. */
    private static Fault outage(StepPattern step, SystemShape system) {
        Refuse refusal = step.kind() == StepKind.PRODUCE
                ? new Refuse(Side.REQUEST, ErrorCodes.LASTING)
                : passing(Side.REQUEST, step.kind());
        return Fault.of(refusal, step).repeated(Repeat.pastUsualLimits(system));
    }

    @Override
    public FaultKind kind() {
        return side == Side.REQUEST ? REJECT : FAIL_AFTER;
    }

    @Override
    public <S> S strike(Injector<S> injector, @Nullable StepKind step) {
        return injector.refuse(side, error);
    }

    @Override
    public Map<String, Object> options() {
        return error.equals(ErrorCodes.PASSING) ? Map.of() : Map.of("error", error);
    }
}
