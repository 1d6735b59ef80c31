package dev.chargeonce.explore.tactic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.chargeonce.Samples;
import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.kind.AnswerOddly;
import dev.chargeonce.fault.kind.ForgetKey;
import dev.chargeonce.fault.kind.ResendWebhook;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Trace;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class GatewayFaultsTest {
    private static final SystemShape SYSTEM = Samples.system(EnumSet.allOf(SystemShape.Feature.class));
    private static final Trace.Entry CHARGE =
            step(StepKind.CALL, "charge", 10, StepTrait.KEYED, StepTrait.MAY_BE_PROCESSING, StepTrait.MAY_STORE_500);
    private static final Trace.Entry PAID = step(StepKind.SERVE, "webhook paid", 20, StepTrait.WEBHOOK);
    private static final Trace.Entry REFUNDED = step(StepKind.SERVE, "webhook refunded", 30, StepTrait.WEBHOOK);

    private static Trace.Entry step(StepKind kind, String subject, long afterMs, StepTrait... traits) {
        return new Trace.Entry(new StepName("payment", kind, subject), 1, afterMs, 0, Set.of(traits));
    }

    private static SystemSteps flowOf(Trace.Entry... steps) {
        return new SystemSteps(SYSTEM, List.of(new Trace("pay", List.of(steps))));
    }

    private static List<Case> swept(SystemSteps steps, Class<? extends Action> type) {
        return new Sweep(steps)
                .attempts().stream()
                        .map(attempt -> attempt.once().planned())
                        .filter(planned ->
                                type.isInstance(planned.faults().get(0).action()))
                        .toList();
    }

    @Test
    void theSweepAsksOnlyForAnswersThatTheCallCanGetAndOnlyALastingOneMayParkItsOrder() {
        assertThat(swept(flowOf(CHARGE, step(StepKind.CALL, "refund", 40)), AnswerOddly.class))
                .extracting(Case::name, Case::permanent)
                .containsExactlyInAnyOrder(
                        tuple("depth-1: pay, process-then-succeed at payment call charge", false),
                        tuple("depth-1: pay, process-then-fail at payment call charge", false),
                        tuple("depth-1: pay, store-500-before at payment call charge", true),
                        tuple("depth-1: pay, store-500-after at payment call charge", true));
    }

    @Test
    void aSecondFaultAfterAStored500MayParkItsOrderToo() {
        SystemSteps steps = flowOf(CHARGE);
        Case first = swept(steps, AnswerOddly.class).stream()
                .filter(Case::permanent)
                .findFirst()
                .orElseThrow();

        assertThat(new Recovery(steps).at(CHARGE, first).map(Candidate::planned))
                .isNotEmpty()
                .allMatch(Case::permanent);
    }

    @Test
    void onlyAWebhookIsSentAgain() {
        assertThat(swept(flowOf(step(StepKind.SERVE, "POST /orders", 0), PAID), ResendWebhook.class))
                .extracting(Case::name)
                .containsExactly("depth-1: pay, resend-webhook at payment serve webhook paid");
    }

    @Test
    void eachWebhookIsPutBehindEachOtherAndAheadOfAReply() {
        assertThat(new WebhookRaces(flowOf(CHARGE, PAID, REFUNDED))
                        .candidates()
                        .map(Candidate::planned)
                        .toList())
                .extracting(Case::name)
                .contains(
                        "race: pay, delay-reply at payment call charge, until a webhook has come",
                        "race: pay, delay-request at payment serve webhook paid, behind payment serve webhook refunded",
                        "race: pay, delay-request at payment serve webhook refunded, behind payment serve webhook paid");
        assertThat(new WebhookRaces(flowOf(CHARGE))
                        .candidates()
                        .map(Candidate::planned)
                        .toList())
                .isEmpty();
    }

    @Test
    void aKeyIsForgottenOnlyOnceTheOrderIsFinalAndBeforeWhatLedToItsCallComesAgain() {
        List<Case> cases = new LateAnswers(
                        flowOf(step(StepKind.PRODUCE, "orders", 0), CHARGE, step(StepKind.PRODUCE, "receipts", 20)))
                .candidates()
                .map(Candidate::planned)
                .filter(planned -> planned.faults().get(0).action() instanceof ForgetKey)
                .toList();

        assertThat(cases)
                .allMatch(planned -> planned.faults().get(0).moment() == Fault.Moment.FINAL)
                .extracting(Case::name)
                .containsExactly(
                        "race: pay, forget-key + repeat-in-turn at payment call charge",
                        "race: pay, forget-key + inject at payment call charge, then payment produce orders again");
    }

    @Test
    void everyPlannedCaseIsReadBackFromItsReplayFile() {
        SystemSteps steps = flowOf(CHARGE, PAID, REFUNDED);
        List<Case> cases = new ArrayList<>(
                new WebhookRaces(steps).candidates().map(Candidate::planned).toList());
        cases.addAll(new LateAnswers(steps).candidates().map(Candidate::planned).toList());
        cases.addAll(swept(steps, Action.class));

        assertThat(cases)
                .allSatisfy(planned -> assertThat(Samples.scenario(planned.asScenarioFile())
                                .parts()
                                .get(0)
                                .faults())
                        .isEqualTo(planned.faults()));
    }

    @Test
    void thePatternOfAnyWebhookMatchesEachTypeAndATypedOneOnlyItsOwn() {
        StepPattern typed = StepPattern.parse("serve webhook pa*", Set.of());

        assertThat(List.of(PAID, REFUNDED))
                .allMatch(step -> StepPattern.parse("serve webhook", Set.of()).matches(step.name(), 1, Set.of()))
                .filteredOn(step -> typed.matches(step.name(), 1, Set.of()))
                .containsExactly(PAID);
    }
}
