package dev.chargeonce.explore.tactic;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Hold;
import dev.chargeonce.fault.Side;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.Until;
import dev.chargeonce.fault.kind.Delay;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** No provider promises an order of webhooks, so each comes ahead of a reply, and behind each other one. */
record WebhookRaces(SystemSteps steps) {
    Stream<Candidate> candidates() {
        List<Candidate> cases = new ArrayList<>();
        for (FlowStep step : steps.all()) {
            List<FlowStep> webhooks = steps.all().stream()
                    .filter(other -> other.trace().equals(step.trace())
                            && other.entry().name().deliversWebhook())
                    .toList();
            if (step.kind() == StepKind.CALL && !webhooks.isEmpty()) {
                cases.add(aheadOfTheReply(step));
            }
            if (webhooks.contains(step)) {
                // Both ways round, as the order in which the control saw two of them may have been luck.
                webhooks.stream().filter(other -> !other.equals(step)).forEach(other -> cases.add(behind(step, other)));
            }
        }
        return cases.stream();
    }

    private Candidate aheadOfTheReply(FlowStep call) {
        Until webhook = new Until.OwnStep(StepPattern.ANY_WEBHOOK.orInService(receiverIn(call.trace())));
        Fault held = Fault.of(new Delay(Side.REPLY), call.pattern())
                .held(Hold.of(steps.shape().retryBudget(), webhook));
        return call.candidate(Races.SCENARIO, ", until a webhook has come", held);
    }

    private static String receiverIn(Trace trace) {
        return trace.steps().stream()
                .map(Trace.Entry::name)
                .filter(StepName::deliversWebhook)
                .findFirst()
                .orElseThrow()
                .service();
    }

    /** The hold has a limit, as the other webhook may come only once this one has been handled. */
    private Candidate behind(FlowStep webhook, FlowStep other) {
        Fault held = Fault.of(new Delay(Side.REQUEST), webhook.pattern())
                .held(Hold.of(
                        steps.shape().retryBudget(),
                        new Until.OwnStep(StepPattern.any(other.entry().name()))));
        return webhook.candidate(Races.SCENARIO, ", behind " + other.entry().label(), held)
                .as("a webhook behind another");
    }
}
