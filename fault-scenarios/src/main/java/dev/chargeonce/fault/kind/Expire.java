package dev.chargeonce.fault.kind;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.Side;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.fault.SweepRule;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.StepKind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys to which a command gave a time to live are gone before its reply arrives, as after a long pause or an eviction. */
public record Expire() implements Action {
    public static final FaultKind KIND = FaultKind.of(
                    "expire", Reach.MESSAGE, Set.of(StepKind.COMMAND), options -> new Expire())
            .taking("for", "until")
            .swept(SweepRule.of((step, system) -> Fault.of(new Expire(), step)));

    @Override
    public FaultKind kind() {
        return KIND;
    }

    @Override
    public Side side() {
        return Side.REPLY;
    }

    @Override
    public Set<StepTrait> needsOfItsStep() {
        return Set.of(StepTrait.EXPIRING);
    }

    @Override
    public <S> S strike(Injector<S> injector, @Nullable StepKind step) {
        return injector.expireKeys();
    }

    @Override
    public boolean losesData(SystemShape system) {
        return true;
    }
}
