package dev.chargeonce.explore.tactic;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.SweepRule;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.kind.FaultKinds;
import java.util.List;
import java.util.stream.Stream;

/** A kind of fault that a depth-1 exploration tries at steps. */
record SweptKind(FaultKind kind, SweepRule rule) {
    static final List<SweptKind> ALL = FaultKinds.ALL.stream()
            .flatMap(kind -> kind.sweep().stream().map(rule -> new SweptKind(kind, rule)))
            .toList();

    static List<SweptKind> of(FaultKind... kinds) {
        return Stream.of(kinds)
                .map(kind -> new SweptKind(kind, kind.sweep().orElseThrow()))
                .toList();
    }

    boolean isWorthTryingAt(FlowStep step, SystemShape system) {
        return suits(step)
                && onceAt(step.pattern(), system).canStrikeStepWith(step.entry().traits());
    }

    boolean comesTooEarlyAt(FlowStep step, SystemShape system) {
        return suits(step)
                && onceAt(step.pattern(), system).comesTooEarlyFor(step.entry().traits());
    }

    private boolean suits(FlowStep step) {
        return kind.appliesTo(step.kind()) && step.entry().traits().containsAll(rule.needs());
    }

    Fault onceAt(StepPattern step, SystemShape system) {
        return rule.once().at(step, system);
    }
}
