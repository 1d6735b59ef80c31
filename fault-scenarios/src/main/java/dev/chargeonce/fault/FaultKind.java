package dev.chargeonce.fault;

import dev.chargeonce.history.StepKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * What is known of a kind of fault before any is read: its name, and where it applies.
 *
 * @param label its name after {@code do:}
 * @param steps the kinds of step at which it can strike; none for a fault of the client
 * @param options the fields that it takes
 * @param sweep missing if a depth-1 exploration does not try it at steps
 */
public record FaultKind(
        String label,
        Reach reach,
        Set<StepKind> steps,
        List<String> options,
        Function<FaultOptions, Action> reader,
        Optional<SweepRule> sweep) {
    /** Not a statement, which only the faults of a database can strike. */
    public static final Set<StepKind> ANY_STEP = Set.copyOf(EnumSet.complementOf(EnumSet.of(StepKind.STATEMENT)));

    public static final Set<StepKind> ANY_STEP_OR_STATEMENT = Set.of(StepKind.values());

    /** A delivery is no request, and has no reply. */
    public static final Set<StepKind> REQUESTS =
            Set.copyOf(EnumSet.complementOf(EnumSet.of(StepKind.DELIVER, StepKind.STATEMENT)));

    public static FaultKind of(String label, Reach reach, Set<StepKind> steps, Function<FaultOptions, Action> reader) {
        return new FaultKind(label, reach, steps, List.of(), reader, Optional.empty());
    }

    public FaultKind taking(String... names) {
        return new FaultKind(label, reach, steps, List.of(names), reader, sweep);
    }

    public FaultKind swept(SweepRule rule) {
        return new FaultKind(label, reach, steps, options, reader, Optional.of(rule));
    }

    public boolean takes(String option) {
        return options.contains(option);
    }

    public boolean appliesTo(StepKind step) {
        return steps.contains(step);
    }

    @Override
    public String toString() {
        return label;
    }
}
