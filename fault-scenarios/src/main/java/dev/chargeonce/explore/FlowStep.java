package dev.chargeonce.explore;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.StepPath;
import dev.chargeonce.plan.Trace;
import java.util.List;

/** One step of one flow. {@code distance} counts the steps from it to the nearest gateway call or webhook. */
record FlowStep(Trace trace, Trace.Entry entry, StepPath path, int distance) {
    StepPattern pattern() {
        return StepPattern.exactly(entry.name(), entry.occurrence());
    }

    StepKind kind() {
        return entry.name().kind();
    }

    /** A case that is named for this step, and then {@code detail}. */
    Case caseOf(String scenario, List<Fault> faults, String detail) {
        return Case.of(scenario, trace.flow(), faults, " at " + entry.label() + detail, path);
    }
}
