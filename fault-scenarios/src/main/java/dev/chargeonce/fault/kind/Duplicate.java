package dev.chargeonce.fault.kind;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.fault.SweepRule;
import dev.chargeonce.history.StepKind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An HTTP request arrives twice at once, or a copy of a record is produced. */
public record Duplicate() implements Action {
    public static final FaultKind KIND = FaultKind.of(
                    "duplicate",
                    Reach.MESSAGE,
                    Set.of(StepKind.SERVE, StepKind.CALL, StepKind.PRODUCE, StepKind.DELIVER),
                    options -> new Duplicate())
            .taking("repeat")
            .swept(SweepRule.of((step, system) -> Fault.of(new Duplicate(), step))
                    .onlyWhere(StepTrait.IDEMPOTENT));

    @Override
    public FaultKind kind() {
        return KIND;
    }

    @Override
    public <S> S strike(Injector<S> injector, @Nullable StepKind step) {
        return requireNonNull(step).isHttp() ? injector.sendTwice() : injector.produce(Injector.Injected.COPY);
    }

    @Override
    public boolean letsItsMessagePass(@Nullable StepKind step) {
        return step == StepKind.PRODUCE;
    }
}
