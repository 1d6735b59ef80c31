package dev.chargeonce.explore.tactic;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.kind.Kill;
import dev.chargeonce.fault.kind.Lose;
import dev.chargeonce.fault.kind.Refuse;
import dev.chargeonce.plan.Case;
import java.util.List;
import java.util.stream.Stream;

/** Two faults in one flow. All pairs would be millions, so those further from the money are left to the random plans. */
record Pairs(SystemSteps steps) {
    private static final String SCENARIO = "pair";
    private static final int NEAR_MONEY = 2;

    private static final List<SweptKind> KINDS = SweptKind.of(Kill.AFTER, Lose.REPLY, Kill.BEFORE, Refuse.REJECT);

    Stream<Candidate> candidates() {
        List<FlowStep> near = steps.all().stream()
                .filter(step -> step.distance() <= NEAR_MONEY)
                .toList();
        return near.stream()
                .flatMap(earlier -> faultsAt(earlier)
                        .map(fault -> earlier.caseOf(SCENARIO, List.of(fault), ""))
                        .flatMap(first -> near.stream()
                                .filter(later -> follows(later, earlier))
                                .flatMap(later -> then(first, later))));
    }

    private static boolean follows(FlowStep later, FlowStep earlier) {
        return later.trace().flow().equals(earlier.trace().flow())
                && later.entry().afterMs() > earlier.entry().afterMs();
    }

    private Stream<Candidate> then(Case first, FlowStep step) {
        return faultsAt(step).map(second -> {
            String what = second.kind() + " at " + step.entry().label();
            return new Candidate(
                    first.then(SCENARIO, second.when(Fault.Moment.AFTERWARDS), what),
                    SCENARIO,
                    "",
                    step.service(),
                    what,
                    false);
        });
    }

    private Stream<Fault> faultsAt(FlowStep step) {
        return KINDS.stream()
                .filter(swept -> swept.isWorthTryingAt(step, steps.shape()))
                .map(swept -> swept.onceAt(step.pattern(), steps.shape()));
    }
}
