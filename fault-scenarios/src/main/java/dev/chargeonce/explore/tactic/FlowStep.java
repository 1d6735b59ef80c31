package dev.chargeonce.explore.tactic;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.StepPattern.Sort;
import dev.chargeonce.history.Labels;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.StepPath;
import dev.chargeonce.plan.Trace;
import java.util.List;
import java.util.Set;

/** One step of one flow. {@code distance} counts the steps from it to the nearest gateway call or webhook. */
record FlowStep(Trace trace, Trace.Entry entry, StepPath path, int distance, String kindOfStep) {
    /** Each call is a kind of its own, as a charge and a refund share little code and no risk. */
    static String kindOf(StepName name, Set<String> outboxTables) {
        if (name.kind() == StepKind.CALL) {
            return "call " + name.subject();
        }
        if (name.kind() == StepKind.STATEMENT) {
            return name.subject().startsWith("select:") ? "read" : "write";
        }
        if (name.deliversWebhook()) {
            return StepName.WEBHOOK;
        }
        return Sort.RELAY_COMMIT.includes(name, outboxTables) ? Labels.of(Sort.RELAY_COMMIT) : Labels.of(name.kind());
    }

    StepPattern pattern() {
        return StepPattern.exactly(entry.name(), entry.occurrence());
    }

    StepKind kind() {
        return entry.name().kind();
    }

    String service() {
        return entry.name().service();
    }

    Fault fault(Action action) {
        return Fault.of(action, pattern());
    }

    /** A case that is named for this step, and then {@code detail}. */
    Case caseOf(String scenario, List<Fault> faults, String detail) {
        return Case.of(scenario, trace.flow(), faults, " at " + entry.label() + detail, path);
    }

    /** Its tactic is its actions and {@code detail}. */
    Candidate candidate(String scenario, String detail, Fault... faults) {
        Case planned = caseOf(scenario, List.of(faults), detail);
        return new Candidate(planned, planned.actions() + detail, kindOfStep, service(), entry.label(), false);
    }
}
