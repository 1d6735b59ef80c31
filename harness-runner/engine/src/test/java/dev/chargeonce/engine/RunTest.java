package dev.chargeonce.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.api.stack.Node;
import dev.chargeonce.engine.explore.ExploreSettings;
import dev.chargeonce.engine.soak.SoakSettings;
import dev.chargeonce.explore.Scope;
import dev.chargeonce.explore.Shard;
import dev.chargeonce.fault.kind.Crash;
import dev.chargeonce.fault.kind.Expire;
import dev.chargeonce.fault.kind.RepeatOrder;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The whole engine, from control to verdict, on servers in memory and a clock that skips every wait. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RunTest extends FakeRuns {
    @Test
    void theControlLearnsTheStepsOfAFlow() {
        run(
                settings(),
                run -> assertThat(run.traces().get(0).labels())
                        .containsExactlyInAnyOrder(
                                "shop serve POST /orders",
                                "shop commit insert:orders",
                                "shop command lease {id}",
                                "shop call charge",
                                "shop commit insert:outbox update:orders",
                                "shop produce paid",
                                "shop commit update:outbox"));
    }

    @Test
    void aCorrectSystemHoldsUnderEveryFaultAtEveryStep() {
        Judgement judgement = run(settings(), exploring(false));

        assertThat(judgement.doubts()).isEmpty();
        assertThat(judgement.cases()).hasSizeGreaterThan(80).allMatch(Judgement.CaseVerdict::fired);
        assertThat(judgement.outcome()).isEqualTo(Outcome.HELD);
        assertThat(testbeds).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "NEW_GATEWAY_KEY_FOR_EACH_TRY, charged-once",
        "MARKS_A_ROW_BEFORE_SENDING_IT, no-lost-event",
        "FORGETS_ORDERS_IN_A_RESTART, settles"
    })
    void anExplorationFindsADefectAndShrinksItToOneFault(FakeShop.Quirk defect, String property) {
        Judgement judgement = run(settings(defect), exploring(true));

        assertThat(broken(judgement)).contains(property);
        assertThat(judgement.history().all(Event.Shrunk.class))
                .isNotEmpty()
                .allSatisfy(shrunk -> assertThat(shrunk.replay()).containsOnlyOnce("do:"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{do: expire, at: command}", "{do: crash, at: call, node: key-value}"})
    void aKeyThatLivesOnlyInTheCacheIsLost(String loss) {
        Judgement judgement = run(
                settings(FakeShop.Quirk.REMEMBERS_KEYS_ONLY_IN_THE_CACHE),
                playing("[" + loss + ", {do: repeat-in-turn, when: afterwards}]"));

        assertThat(broken(judgement)).contains("charged-once");
    }

    private static void loseKeys(Run run) {
        run.explore(new ExploreSettings(
                new Scope(2, Set.of(Expire.KIND, Crash.KIND, RepeatOrder.AT_ONCE, RepeatOrder.IN_TURN), Shard.WHOLE),
                Optional.of(Duration.ofMinutes(2)),
                false));
    }

    @Test
    void aCorrectSystemHoldsWhenItsCacheLosesKeysAndTheOrderIsRepeated() {
        Judgement judgement = run(settings(), RunTest::loseKeys);

        assertThat(judgement.casesOf("race")).hasSize(4).allMatch(Judgement.CaseVerdict::fired);
        assertThat(judgement.outcome()).isEqualTo(Outcome.HELD);
    }

    @Test
    void depthTwoFindsAKeyThatLivesOnlyInTheCache() {
        assertThat(broken(run(settings(FakeShop.Quirk.REMEMBERS_KEYS_ONLY_IN_THE_CACHE), RunTest::loseKeys)))
                .contains("charged-once");
    }

    @Test
    void aRepeatThatComesAfterwardsWaitsForTheFaultBeforeIt() {
        Judgement judgement =
                run(settings(), playing("[{do: lose-reply, at: produce}, {do: repeat-in-turn, when: afterwards}]"));

        assertThat(judgement.history().all(Event.FaultFired.class))
                .extracting(Event.FaultFired::fault)
                .containsExactly(0, 1);
        assertThat(judgement.outcome()).isEqualTo(Outcome.HELD);
    }

    @Test
    void anExpiryCanHoldItsReply() {
        Judgement judgement = run(settings(), playing("[{do: expire, at: command, for: 300ms}]"));

        assertThat(judgement.history().all(Event.Step.class))
                .filteredOn(step -> step.name().kind() == StepKind.SERVE)
                .anyMatch(step -> step.endMs() - step.atMs() >= 300);
        assertThat(judgement.outcome()).isEqualTo(Outcome.HELD);
    }

    @Test
    void anErrorIsGivenInTheTermsOfItsServer() {
        Judgement judgement = run(settings(), playing("[{do: reject, at: commit insert:orders, error: lasting}]"));

        assertThat(judgement.history().all(Event.FaultFired.class))
                .extracting(Event.FaultFired::description)
                .containsExactly("REJECTED with FULL");
        assertThat(judgement.outcome()).isEqualTo(Outcome.HELD);
    }

    @Test
    void aScenarioDoesWithoutAStepThatOnlySomeOrdersTake() {
        Judgement judgement =
                run(settings(FakeShop.Quirk.ONLY_EARLY_ORDERS_GET_POINTS), playing("[{do: lose-reply, at: commit}]"));

        assertThat(judgement.history().all(Event.LeftOut.class))
                .extracting(Event.LeftOut::reason)
                .containsExactly(Event.LeftOut.Reason.OPTIONAL_STEP);
        assertThat(judgement.outcome()).isEqualTo(Outcome.HELD);
    }

    @Test
    void butNotWithoutOneThatMovesMoney() {
        Judgement judgement = run(
                settings(FakeShop.Quirk.ONLY_EARLY_ORDERS_MAKE_A_SECOND_CALL), playing("[{do: lose-reply, at: call}]"));

        assertThat(judgement.cases())
                .filteredOn(each -> !each.fired())
                .singleElement()
                .satisfies(each -> assertThat(each.planned().name()).endsWith("call capture"));
        assertThat(judgement.outcome()).isEqualTo(Outcome.INCONCLUSIVE);
    }

    @Test
    void aServiceThatExitsBeforeAnyFaultEndsTheRunWithItsLog() {
        Judgement judgement = run(settings(), run -> {
            Node shop = testbeds.get(0).instances().get(0).node();
            shop.kill();
            testbeds.get(0).listener.exitedUnasked(shop, ". Out of memory");
        });

        assertThat(judgement.outcome()).isEqualTo(Outcome.INCONCLUSIVE);
        assertThat(judgement.doubts()).contains("shop exited unasked. Out of memory");
    }

    @Test
    void aSoakOfACorrectSystemHolds() {
        var soak = new SoakSettings(
                Duration.ofMinutes(2),
                2,
                Duration.ofSeconds(40),
                Duration.ofSeconds(10),
                true,
                true,
                Shard.WHOLE,
                false);

        Judgement judgement = run(settings().forSoak(), run -> run.soak(soak));

        assertThat(judgement.doubts()).isEmpty();
        assertThat(judgement.totals().keys()).isGreaterThan(150);
        assertThat(judgement.outcome()).isEqualTo(Outcome.HELD);
    }
}
