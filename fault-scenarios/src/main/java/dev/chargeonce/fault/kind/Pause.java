package dev.chargeonce.fault.kind;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.FaultOptions;
import dev.chargeonce.fault.Hold;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.SweepRule;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.StepKind;
import org.jspecify.annotations.Nullable;

/** SIGSTOP of a process, and later SIGCONT. At a step, it wakes to find its message still on the way. */
public record Pause() implements Action {
    public static final FaultKind KIND = FaultKind.of("pause", Reach.PROCESS, FaultKind.ANY_STEP, Pause::read)
            .taking("when", "for", "until")
            .swept(SweepRule.of(Pause::pastEveryLease));

    public static Fault pastEveryLease(StepPattern step, SystemShape system) {
        return Fault.of(new Pause(), step).held(Hold.of(system.timer("quietTime")));
    }

    private static Pause read(FaultOptions options) {
        options.requireHold();
        if (!options.moment().isAtStep() && options.fields().find("until").isPresent()) {
            throw options.fields().get("until").error("a pause that is not at a step lasts 'for' a time");
        }
        return new Pause();
    }

    @Override
    public FaultKind kind() {
        return KIND;
    }

    @Override
    public <S> S strike(Injector<S> injector, @Nullable StepKind step) {
        return injector.pause();
    }
}
