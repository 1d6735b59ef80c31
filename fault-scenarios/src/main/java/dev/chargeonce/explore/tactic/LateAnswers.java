package dev.chargeonce.explore.tactic;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.GatewayAnswer;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.fault.kind.AnswerOddly;
import dev.chargeonce.fault.kind.ForgetKey;
import dev.chargeonce.fault.kind.Inject;
import dev.chargeonce.fault.kind.RepeatOrder;
import dev.chargeonce.fault.kind.ResendWebhook;
import dev.chargeonce.history.StepKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Faults of time for the gateway's odd answers: a decision after the deadlines, a search that misleads, a key long forgotten. */
record LateAnswers(SystemSteps steps) {

    Stream<Candidate> candidates() {
        SystemShape system = steps.shape();
        List<Candidate> cases = new ArrayList<>();
        for (FlowStep step : steps.all()) {
            if (step.entry().is(StepTrait.MAY_BE_PROCESSING)) {
                Fault late =
                        AnswerOddly.at(step.pattern(), GatewayAnswer.PROCESSING_THEN_SUCCEEDS, system.timer("settles"));
                cases.add(step.candidate(Races.SCENARIO, ", past the deadlines", late));
            }
            if (step.entry().is(StepTrait.SEARCHABLE) && step.entry().is(StepTrait.MAY_STORE_500)) {
                cases.add(step.candidate(
                        Races.SCENARIO,
                        "",
                        AnswerOddly.at(step.pattern(), GatewayAnswer.STORED_500_DONE, TimeSpan.ZERO),
                        AnswerOddly.at(step.pattern(), GatewayAnswer.SEARCH_LAGS, system.retryBudget())));
            }
            if (step.entry().is(StepTrait.KEYED)) {
                cases.addAll(replaysAfterExpiry(step));
            }
        }
        return cases.stream();
    }

    /** Whatever may have led to the call comes again, when only the system's own records can stop a second one. */
    private List<Candidate> replaysAfterExpiry(FlowStep call) {
        Fault forgotten = ForgetKey.onceFinal(call.pattern());
        List<Candidate> cases = new ArrayList<>();
        cases.add(call.candidate(
                Races.SCENARIO, "", forgotten, RepeatOrder.inTurn().when(Fault.Moment.AFTERWARDS)));
        for (FlowStep cause : steps.all()) {
            if (!cause.trace().equals(call.trace())
                    || cause.entry().afterMs() > call.entry().afterMs()) {
                continue;
            }
            String detail = ", then " + cause.entry().label() + " again";
            if (cause.kind() == StepKind.PRODUCE) {
                Fault copy = Fault.of(new Inject(Injector.Injected.COPY), cause.pattern())
                        .when(Fault.Moment.FINAL);
                cases.add(call.candidate(Races.SCENARIO, detail, forgotten, copy)
                        .as("a record again after its key has expired"));
            } else if (cause.entry().is(StepTrait.WEBHOOK)) {
                cases.add(call.candidate(Races.SCENARIO, detail, forgotten, ResendWebhook.onceFinal(cause.pattern()))
                        .as("a webhook again after its key has expired"));
            }
        }
        return cases;
    }
}
