package dev.chargeonce.fault.kind;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.Hold;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.Restart;
import dev.chargeonce.fault.Side;
import dev.chargeonce.fault.SweepRule;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.history.StepKind;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** SIGKILL of the process behind a step, before its request arrives or before its reply does, and then a restart. */
public record Kill(Side side, Restart restart) implements Action {
    /** Whatever does not wait for the held step gets this long to run ahead of it. */
    private static final Hold HEAD_START = Hold.of(TimeSpan.ofMillis(100));

    public static final FaultKind BEFORE = kindAt(Side.REQUEST, "kill-before");
    public static final FaultKind AFTER = kindAt(Side.REPLY, "kill-after");

    private static FaultKind kindAt(Side side, String label) {
        return FaultKind.of(label, Reach.PROCESS, FaultKind.ANY_STEP, options -> new Kill(side, Restart.read(options)))
                .taking("for", "until", "down", "evict")
                .swept(SweepRule.of((step, system) ->
                        Fault.of(new Kill(side, Restart.AT_ONCE), step).held(HEAD_START)));
    }

    @Override
    public FaultKind kind() {
        return side == Side.REQUEST ? BEFORE : AFTER;
    }

    @Override
    public <S> S strike(Injector<S> injector, @Nullable StepKind step) {
        // A delivery has no reply to hold.
        return side == Side.REPLY && step == StepKind.DELIVER
                ? injector.killOnDelivery(restart)
                : injector.kill(side, restart);
    }

    @Override
    public Map<String, Object> options() {
        return restart.options();
    }

    @Override
    public Duration downtime() {
        return restart.down().length();
    }
}
