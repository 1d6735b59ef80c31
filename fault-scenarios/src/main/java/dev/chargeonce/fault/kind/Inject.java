package dev.chargeonce.fault.kind;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.FaultOptions;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.Side;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.Labels;
import dev.chargeonce.history.StepKind;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A record is produced after the pattern of the one at the step. */
public record Inject(Injector.Injected record) implements Action {
    public static final FaultKind KIND = FaultKind.of("inject", Reach.MESSAGE, Set.of(StepKind.PRODUCE), Inject::read)
            .taking("when", "record");

    private static Inject read(FaultOptions options) {
        if (options.moment() == Fault.Moment.START) {
            throw options.fields()
                    .get("when")
                    .error("inject needs the record of its step, so it cannot be at the start");
        }
        return new Inject(options.fields().get("record").constant("record", EnumSet.allOf(Injector.Injected.class)));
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
    public <S> S strike(Injector<S> injector, @Nullable StepKind step) {
        return injector.produce(record);
    }

    @Override
    public Map<String, Object> options() {
        return Map.of("record", Labels.of(record));
    }

    @Override
    public Optional<SystemShape.Feature> needs() {
        return Optional.of(SystemShape.Feature.NEW_MESSAGE_ID).filter(any -> record == Injector.Injected.NEW_ID);
    }

    @Override
    public boolean letsItsMessagePass(@Nullable StepKind step) {
        return true;
    }
}
