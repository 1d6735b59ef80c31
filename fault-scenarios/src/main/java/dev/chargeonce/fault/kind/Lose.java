package dev.chargeonce.fault.kind;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.Side;
import dev.chargeonce.fault.SweepRule;
import dev.chargeonce.history.StepKind;
import org.jspecify.annotations.Nullable;

/** The connection is cut, either before the server sees the request or before the caller sees the reply. */
public record Lose(Side side) implements Action {
    public static final FaultKind REQUEST = kindAt(Side.REQUEST, "lose-request");
    public static final FaultKind REPLY = kindAt(Side.REPLY, "lose-reply");

    private static FaultKind kindAt(Side side, String label) {
        return FaultKind.of(label, Reach.MESSAGE, FaultKind.REQUESTS, options -> new Lose(side))
                .taking("repeat")
                .swept(SweepRule.of((step, system) -> Fault.of(new Lose(side), step))
                        .alsoLasting());
    }

    @Override
    public FaultKind kind() {
        return side == Side.REQUEST ? REQUEST : REPLY;
    }

    @Override
    public <S> S strike(Injector<S> injector, @Nullable StepKind step) {
        return injector.drop(side);
    }
}
