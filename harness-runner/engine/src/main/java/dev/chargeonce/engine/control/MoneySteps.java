package dev.chargeonce.engine.control;

import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.Writes;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.system.SystemFile;
import java.util.List;
import java.util.stream.Stream;

/** The steps that a run must have struck before it can hold. */
public final class MoneySteps {
    private MoneySteps() {}

    /** The calls to the gateway and its webhooks or, where money is only rows, the commits that write them. */
    public static List<StepName> of(SystemFile system, List<Trace> traces) {
        List<StepName> steps = traces.stream()
                .flatMap(trace -> trace.steps().stream())
                .map(Trace.Entry::name)
                .distinct()
                .toList();
        List<StepName> calls = steps.stream().filter(StepName::involvesGateway).toList();
        if (system.checkableFacts().gateway() || !system.checkableFacts().paymentRows()) {
            return calls;
        }
        List<StepName> commits = steps.stream()
                .filter(step -> step.kind() == StepKind.COMMIT || step.kind() == StepKind.COMMAND)
                .toList();
        List<StepName> ofMoney = commits.stream()
                .filter(step -> step.kind() == StepKind.COMMIT)
                .filter(step -> Writes.parse(step.subject()).all().stream()
                        .anyMatch(write -> system.books().keepMoneyIn(write.table())))
                .toList();
        // A query of a view names no table, and any commit may then be the one.
        return Stream.concat(calls.stream(), (ofMoney.isEmpty() ? commits : ofMoney).stream())
                .toList();
    }
}
