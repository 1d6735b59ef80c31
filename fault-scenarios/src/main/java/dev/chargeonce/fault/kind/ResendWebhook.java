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
import dev.chargeonce.fault.SweepRule;
import dev.chargeonce.history.StepKind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The gateway sends a webhook once more, though it was acknowledged. Once the order is final, its news is stale too. */
public record ResendWebhook() implements Action {
    public static final FaultKind KIND = FaultKind.of(
                    "resend-webhook", Reach.MESSAGE, Set.of(StepKind.SERVE), ResendWebhook::read)
            .taking("when")
            .swept(SweepRule.of((step, system) -> onceFinal(step)));

    public static Fault onceFinal(StepPattern webhook) {
        return Fault.of(new ResendWebhook(), webhook).when(Fault.Moment.FINAL);
    }

    private static ResendWebhook read(FaultOptions options) {
        if (options.moment() == Fault.Moment.START) {
            throw options.fields()
                    .get("when")
                    .error("resend-webhook needs the webhook of its step, so it cannot be at the start");
        }
        return new ResendWebhook();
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
        return Set.of(StepTrait.WEBHOOK);
    }

    @Override
    public <S> S strike(Injector<S> injector, @Nullable StepKind step) {
        return injector.resendWebhook();
    }
}
