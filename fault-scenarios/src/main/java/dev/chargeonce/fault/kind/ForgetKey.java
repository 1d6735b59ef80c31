package dev.chargeonce.fault.kind;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.FaultOptions;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.Side;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.history.StepKind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The gateway forgets the idempotency key of a call, as it does after a day or more. A fault after this one then stands
 * for a replay that comes so late.
 */
public record ForgetKey() implements Action {
    public static final FaultKind KIND = FaultKind.of(
                    "forget-key", Reach.MESSAGE, Set.of(StepKind.CALL), ForgetKey::read)
            .taking("when");

    /** No provider forgets a key while a prompt retry may still need it. */
    public static Fault onceFinal(StepPattern call) {
        return Fault.of(new ForgetKey(), call).when(Fault.Moment.FINAL);
    }

    private static ForgetKey read(FaultOptions options) {
        if (options.moment() == Fault.Moment.START) {
            throw options.fields()
                    .get("when")
                    .error("forget-key needs the key of its call, so it cannot be at the start");
        }
        return new ForgetKey();
    }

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
        return Set.of(StepTrait.KEYED);
    }

    @Override
    public <S> S strike(Injector<S> injector, @Nullable StepKind step) {
        return injector.forgetKey();
    }
}
