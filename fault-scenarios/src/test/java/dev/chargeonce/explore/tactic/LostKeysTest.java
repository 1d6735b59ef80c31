package dev.chargeonce.explore.tactic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.Samples;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Peer;
import dev.chargeonce.fault.Restart;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.kind.Crash;
import dev.chargeonce.fault.kind.RepeatOrder;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Planner;
import dev.chargeonce.plan.StepPath;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.scenario.Catalogue;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LostKeysTest {
    private static final Trace PAY = new Trace(
            "pay",
            List.of(
                    step(StepKind.SERVE, "POST /orders"),
                    step(StepKind.COMMAND, "set lock:{id}", StepTrait.EXPIRING),
                    step(StepKind.COMMIT, "insert:orders"),
                    step(StepKind.COMMAND, "del lock:{id}")));
    private static final SystemShape SYSTEM = Samples.system(EnumSet.allOf(SystemShape.Feature.class));

    private static Trace.Entry step(StepKind kind, String subject, StepTrait... traits) {
        return new Trace.Entry(new StepName("order", kind, subject), 1, 0, 0, Set.of(traits));
    }

    private static List<Case> cases(SystemShape system) {
        return new LostKeys(new SystemSteps(system, List.of(PAY)))
                .candidates()
                .map(Candidate::planned)
                .toList();
    }

    @Test
    void theSweepExpiresKeysOnlyWhereAStepGaveThemATimeToLive() {
        assertThat(new Sweep(new SystemSteps(SYSTEM, List.of(PAY))).attempts())
                .map(attempt -> attempt.once().planned())
                .filteredOn(planned -> planned.losesData(SYSTEM))
                .extracting(Case::name)
                .containsExactly("depth-1: pay, expire at order command set lock:{id}");
    }

    @Test
    void aStepThatNamesItsOrderOnlyInItsReplyIsStruckOnlyThere() {
        Trace pop = new Trace("pay", List.of(step(StepKind.COMMAND, "lpop jobs", StepTrait.KEY_ONLY_IN_REPLY)));

        assertThat(new Sweep(new SystemSteps(SYSTEM, List.of(pop))).attempts())
                .extracting(attempt -> attempt.once().planned().actions())
                .containsExactlyInAnyOrder("kill-after", "lose-reply", "delay-reply");
        assertThat(new Sweep(new SystemSteps(SYSTEM, List.of(pop))).tooEarly())
                .extracting(planned -> planned.faults().get(0).kind().label())
                .containsExactlyInAnyOrder("kill-before", "lose-request", "delay-request", "reject", "pause");
        assertThat(new Planner(List.of(pop), Samples.OUTBOX, 1)
                        .tooEarly(Catalogue.select(List.of("command-errors"), SYSTEM)
                                .get(0)))
                .containsExactly("command-errors: reject at order command lpop jobs");
    }

    @Test
    void keysAreLostAndThenTheOrderIsRepeated() {
        assertThat(cases(SYSTEM))
                .allMatch(planned -> planned.losesData(SYSTEM))
                .allMatch(planned -> planned.faults().size() == 2)
                .extracting(Case::name)
                .containsExactly(
                        "race: pay, expire + repeat-in-turn at order command set lock:{id}",
                        "race: pay, expire + repeat-at-once at order command set lock:{id}",
                        "race: pay, crash + repeat-in-turn at order commit insert:orders, of redis",
                        "race: pay, crash + repeat-in-turn at order command del lock:{id}, of redis once the order is final");
        assertThat(cases(SYSTEM))
                .flatMap(Case::faults)
                .filteredOn(fault -> fault.kind().equals(RepeatOrder.IN_TURN))
                .allMatch(fault -> fault.moment() == Fault.Moment.AFTERWARDS);
    }

    @Test
    void eachCaseReadsBackFromItsFile() {
        assertThat(cases(SYSTEM))
                .allSatisfy(planned -> assertThat(Samples.scenario(planned.asScenarioFile())
                                .parts()
                                .get(0)
                                .faults())
                        .isEqualTo(planned.faults()));
    }

    @Test
    void anOrderThatCannotBeRepeatedStillMeetsTheCrashes() {
        assertThat(cases(Samples.system(EnumSet.complementOf(EnumSet.of(SystemShape.Feature.IDEMPOTENCY_KEY)))))
                .flatMap(Case::faults)
                .extracting(Fault::kind)
                .containsExactly(Crash.KIND, Crash.KIND);
    }

    @Test
    void aCrashOfAnotherServerLosesNoData() {
        Fault crash = Fault.of(
                new Crash(Peer.of(ServerRole.DATABASE), Restart.AT_ONCE), StepPattern.any(StepPattern.Sort.COMMIT));

        assertThat(Case.of("mine", "pay", List.of(crash), "", StepPath.NONE).losesData(SYSTEM))
                .isFalse();
    }
}
