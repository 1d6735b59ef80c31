package dev.chargeonce.explore;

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
import dev.chargeonce.plan.Case;
import java.util.ArrayList;
import java.util.List;

/** Depth 2 for the gateway's odd answers: a decision after the deadlines, a search that misleads, a key long forgotten. */
record LateAnswers(SystemSteps steps) {
    private static final int RANK = 6;
    private static final int RANK_PAST_THE_DEADLINES = 12;

    List<Case> cases() {
        SystemShape system = steps.shape();
        List<Case> cases = new ArrayList<>();
        for (FlowStep step : steps.all()) {
            if (step.entry().is(StepTrait.MAY_BE_PROCESSING)) {
                Fault late =
                        AnswerOddly.at(step.pattern(), GatewayAnswer.PROCESSING_THEN_SUCCEEDS, system.timer("settles"));
                cases.add(Races.caseAt(step, RANK_PAST_THE_DEADLINES, ", past the deadlines", late));
            }
            if (step.entry().is(StepTrait.SEARCHABLE) && step.entry().is(StepTrait.MAY_STORE_500)) {
                cases.add(Races.caseAt(
                        step,
                        RANK,
                        "",
                        AnswerOddly.at(step.pattern(), GatewayAnswer.STORED_500_DONE, TimeSpan.ZERO),
                        AnswerOddly.at(step.pattern(), GatewayAnswer.SEARCH_LAGS, system.retryBudget())));
            }
            if (step.entry().is(StepTrait.KEYED)) {
                cases.addAll(replaysAfterExpiry(step));
            }
        }
        cases.removeIf(planned -> !planned.faults().stream().allMatch(fault -> fault.suits(system)));
        return cases;
    }

    /** Whatever may have led to the call comes again, when only the system's own records can stop a second one. */
    private List<Case> replaysAfterExpiry(FlowStep call) {
        Fault forgotten = ForgetKey.onceFinal(call.pattern());
        List<Case> cases = new ArrayList<>();
        cases.add(Races.caseAt(call, RANK, "", forgotten, RepeatOrder.inTurn().when(Fault.Moment.AFTERWARDS)));
        for (FlowStep cause : steps.all()) {
            if (!cause.trace().equals(call.trace())
                    || cause.entry().afterMs() > call.entry().afterMs()) {
                continue;
            }
            String detail = ", then " + cause.entry().label() + " again";
            if (cause.kind() == StepKind.PRODUCE) {
                Fault copy = Fault.of(new Inject(Injector.Injected.COPY), cause.pattern())
                        .when(Fault.Moment.FINAL);
                cases.add(Races.caseAt(call, RANK + 2, detail, forgotten, copy));
            } else if (cause.entry().is(StepTrait.WEBHOOK)) {
                cases.add(Races.caseAt(call, RANK + 2, detail, forgotten, ResendWebhook.onceFinal(cause.pattern())));
            }
        }
        return cases;
    }
}
