package dev.chargeonce.fault.kind;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.FaultOptions;
import dev.chargeonce.fault.Hold;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.Repeat;
import dev.chargeonce.fault.Side;
import dev.chargeonce.fault.SweepRule;
import dev.chargeonce.fault.Until;
import dev.chargeonce.history.StepKind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request or its reply is held, and then goes on, even if the caller has gone. */
public record Delay(Side side) implements Action {
    public static final FaultKind REQUEST = kindAt(Side.REQUEST, "delay-request", FaultKind.ANY_STEP);
    public static final FaultKind REPLY = kindAt(Side.REPLY, "delay-reply", FaultKind.REQUESTS);

    private static FaultKind kindAt(Side side, String label, Set<StepKind> steps) {
        SweepRule.Template timeout = (step, system) ->
                Fault.of(new Delay(side), step).held(Hold.of(system.retryBudget(), new Until.CallerGivesUp()));
        // Twelve tries would take twelve timeouts, and lost messages reach the same count sooner.
        SweepRule.Template outage =
                (step, system) -> timeout.at(step, system).repeated(Repeat.forTheRetryBudget(system));
        return FaultKind.of(label, Reach.MESSAGE, steps, options -> read(side, options))
                .taking("repeat", "for", "until")
                .swept(SweepRule.of(timeout).alsoLasting(outage));
    }

    private static Delay read(Side side, FaultOptions options) {
        options.requireHold();
        return new Delay(side);
    }

    @Override
    public FaultKind kind() {
        return side == Side.REQUEST ? REQUEST : REPLY;
    }

    @Override
    public <S> S strike(Injector<S> injector, @Nullable StepKind step) {
        return injector.delay(side);
    }
}
