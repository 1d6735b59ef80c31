package dev.chargeonce.explore.tactic;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.kind.Inject;
import dev.chargeonce.fault.kind.Operate;
import dev.chargeonce.fault.kind.Rewind;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.scenario.Bystanders;
import java.util.List;
import java.util.stream.Stream;

/** What people do to a running system: they rewind a consumer, and run their tools while orders move and after they end. */
record Operators(SystemSteps steps) {
    private static final String SCENARIO = "operator";

    Stream<Candidate> candidates(List<FlowStep> where) {
        Stream<Candidate> rewinds = steps.firstOfEachService(step -> step.kind() == StepKind.DELIVER).stream()
                .map(step -> step.candidate(SCENARIO, "", onceFinal(step, new Rewind()))
                        .among(others())
                        .asOutage());
        return Stream.concat(
                rewinds, steps.shape().operations().stream().sorted().flatMap(name -> runsOf(name, where)));
    }

    private Stream<Candidate> runsOf(String operation, List<FlowStep> where) {
        Operate operate = new Operate(operation);
        String detail = ", " + operation;
        Stream<Candidate> meanwhile = where.stream().map(step -> step.candidate(SCENARIO, detail, step.fault(operate)));
        Stream<Candidate> afterwards = where.stream()
                .limit(1)
                .map(step -> step.candidate(SCENARIO, detail + " once the order is final", onceFinal(step, operate))
                        .among(others()));
        Stream<Candidate> afterPoison = steps.firstOfEachService(step -> step.kind() == StepKind.PRODUCE).stream()
                .map(step -> step.candidate(
                                SCENARIO,
                                detail + " after a poison record",
                                step.fault(new Inject(Injector.Injected.UNREADABLE)),
                                onceFinal(step, operate))
                        .among(others()));
        return Stream.of(meanwhile, afterwards, afterPoison)
                .flatMap(some -> some)
                .map(form -> form.as(Operate.KIND + detail).asOutage());
    }

    private static Fault onceFinal(FlowStep step, Action action) {
        return step.fault(action).when(Fault.Moment.FINAL);
    }

    /** The fault strikes them too, so the other flows need no round of their own. */
    private Bystanders others() {
        return new Bystanders(Math.min(20, 2 * steps.traces().size()), Bystanders.BRIEFLY);
    }
}
