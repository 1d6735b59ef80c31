package dev.chargeonce.fault.kind;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.FaultOptions;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.Labels;
import dev.chargeonce.history.StepKind;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the two requests of a flow's race overlap. A step of the first is held, the second is sent, and the step goes on
 * when the second has got as far as it can.
 */
public record Overlap(Rival rival) implements Action {
    public static final FaultKind KIND = FaultKind.of(
                    "overlap", Reach.MESSAGE, Set.of(StepKind.COMMIT, StepKind.CALL, StepKind.COMMAND), Overlap::read)
            .taking("rival");

    /** How far the second request is let go, unless it has to wait for the held step. */
    public enum Rival {
        /** Short, so that the first request's timeouts do not undo its work. */
        ANSWERED,
        /** Until all that it set off, such as messages and webhooks, has come to a stand. */
        AT_REST
    }

    private static Overlap read(FaultOptions options) {
        return new Overlap(options.fields()
                .find("rival")
                .map(rival -> rival.constant("choice", EnumSet.allOf(Rival.class)))
                .orElse(Rival.ANSWERED));
    }

    @Override
    public FaultKind kind() {
        return KIND;
    }

    @Override
    public <S> S strike(Injector<S> injector, @Nullable StepKind step) {
        return injector.overlap(rival == Rival.AT_REST);
    }

    @Override
    public Set<StepTrait> needsOfItsStep() {
        return Set.of(StepTrait.RACED);
    }

    @Override
    public boolean holdsItsStep() {
        return true;
    }

    @Override
    public Map<String, Object> options() {
        return rival == Rival.ANSWERED ? Map.of() : Map.of("rival", Labels.of(rival));
    }

    @Override
    public Optional<SystemShape.Feature> needs() {
        return Optional.of(SystemShape.Feature.RACE);
    }
}
