package dev.chargeonce.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.api.RealClock;
import dev.chargeonce.engine.round.Progress;
import dev.chargeonce.engine.round.RunSettings;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Side;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.kind.Refuse;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Story;
import dev.chargeonce.input.Document;
import dev.chargeonce.runfolder.RunFolder;
import dev.chargeonce.scenario.Bystanders;
import dev.chargeonce.scenario.Operations;
import dev.chargeonce.scenario.Scenario;
import dev.chargeonce.scenario.ScenarioFile;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When a fault counts as fired, and for how long it lasts. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FiringTest extends FakeRuns {
    private static List<String> fired(Judgement judgement) {
        return judgement.history().all(Event.FaultFired.class).stream()
                .map(Event.FaultFired::description)
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"ahead, 30, AHEAD, 30", "behind, -30, BEHIND, 0"})
    void aClockIsSetRightAgainAndWhatItStampedComesDueBeforeTheRoundEnds(
            String way, long skewSeconds, String word, long catchUpSeconds) {
        Judgement judgement = run(settings(), playing("[{do: skew-clock, at: call, " + way + ": 30s, for: 5s}]"));

        Map<Long, Duration> skews = testbeds.get(0).skews;
        List<Long> times = List.copyOf(skews.keySet());
        assertThat(skews.values()).containsExactly(Duration.ofSeconds(skewSeconds), Duration.ZERO);
        assertThat(times.get(1) - times.get(0)).isEqualTo(5_000);
        assertThat(judgement.history().all(Event.RoundEnded.class))
                .filteredOn(round -> round.atMs() > times.get(0))
                .first()
                .matches(round -> (round.atMs() - times.get(1)) / 10_000 == catchUpSeconds / 10);
        assertThat(fired(judgement)).containsExactly("the CLOCK of shop was 30000 ms " + word + " for 5000 ms");
        assertThat(judgement.outcome()).isEqualTo(Outcome.HELD);
    }

    @ParameterizedTest
    @CsvSource({"own, false, it has no probe", "other, true, shop has no rival"})
    void aClockThatCannotBeSkewedProvesNothing(String instance, boolean hasProbe, String why) {
        Judgement judgement = run(settings(), run -> {
            testbeds.get(0).hasProbe = hasProbe;
            playing("[{do: skew-clock, at: call, instance: " + instance + ", ahead: 1m, for: 1s}]")
                    .accept(run);
        });

        assertThat(fired(judgement)).isEmpty();
        assertThat(judgement.doubts()).anyMatch(doubt -> doubt.contains(why));
        assertThat(judgement.outcome()).isEqualTo(Outcome.INCONCLUSIVE);
    }

    @Test
    void aSlowScenarioIsLeftOutOfTheWholeListWhereNoTimeIsSkipped() {
        Scenario slow = ScenarioFile.read("own", Document.parse("own", "{slow: true, faults: []}"), SYSTEM.shape());
        RunSettings real = new RunSettings(
                SYSTEM, "fake", settings().testbeds(), new RealClock(), 1, RunFolder.at(folder.resolve("real")), false);

        try (Run skipping = new Run(settings(), Progress.SILENT);
                Run waiting = new Run(real, Progress.SILENT)) {
            assertThat(skipping.skipIfNotApplicable(slow)).isEmpty();
            assertThat(waiting.skipIfNotApplicable(slow)).get().asString().contains("skips no time");
        }
    }

    @ParameterizedTest
    @CsvSource({"false, HELD", "true, INCONCLUSIVE"})
    void aPartWhoseStepNoFlowTakesIsLeftOutOnlyIfNobodyAskedForItsScenario(boolean asked, Outcome outcome) {
        String parts = "cases: [{faults: [{do: lose-reply, at: call}]}, {faults: [{do: lose-reply, at: call payout}]}]";
        Scenario scenario = ScenarioFile.read("own", Document.parse("own", parts), SYSTEM.shape());

        Judgement judgement = run(settings(), run -> {
            assertThat(asked || run.skipIfNotApplicable(scenario).isEmpty()).isTrue();
            run.scenario(scenario);
        });

        assertThat(judgement.outcome()).isEqualTo(outcome);
        assertThat(judgement.history().all(Event.Skipped.class)).hasSize(asked ? 0 : 1);
    }

    @Test
    void aFaultWaitsForAStepThatCameLateInTheControl() {
        Judgement judgement =
                run(settings(FakeShop.Quirk.WAITS_BEFORE_IT_CHARGES), playing("[{do: lose-reply, at: call}]"));

        assertThat(fired(judgement)).containsExactly("reply LOST");
    }

    @Test
    void aRefusalThatIsToOutlastTheOtherOrdersEndsOnlyAfterThem() {
        String faults = "[{do: reject, at: call charge, repeat: [2, past-the-others]}]\nbystanders: 6\nover: 2s";
        History history = run(settings(), playing(faults)).history();

        long lastOtherMs = history.stories().stream()
                .filter(story -> story.opened().role() == Event.KeyOpened.Role.BYSTANDER)
                .flatMap(story -> story.moved(Event.Money.Kind.CHARGE).stream())
                .mapToLong(Event::atMs)
                .max()
                .orElseThrow();
        Story refused = history.story(history.all(Event.FaultFired.class).get(0).key());
        assertThat(refused.moved(Event.Money.Kind.CHARGE))
                .singleElement()
                .matches(charge -> charge.atMs() > lastOtherMs);
    }

    @Test
    void anExpiryThatFindsNoKeyHasNotFired() {
        Judgement judgement = run(settings(), playing("[{do: expire, at: command}, {do: expire, at: command}]"));

        assertThat(fired(judgement)).containsOnly("its key EXPIRED early");
        assertThat(judgement.outcome()).isEqualTo(Outcome.INCONCLUSIVE);
    }

    @ParameterizedTest
    @CsvSource({"call charge, HELD", "call refund, INCONCLUSIVE"})
    void anExpiryThatWaitsForAStepHasFiredOnlyIfThatCame(String awaited, Outcome outcome) {
        Judgement judgement = run(settings(), playing("[{do: expire, at: command, until: " + awaited + "}]"));

        assertThat(judgement.outcome()).isEqualTo(outcome);
    }

    @Test
    void anErrorThatOnlyAnotherServerHasIsNotReplaced() {
        Scenario.Part part = new Scenario.Part(
                List.of(Fault.of(new Refuse(Side.REQUEST, "DEADLOCK"), StepPattern.any(StepPattern.Sort.COMMIT))),
                Scenario.Each.SCENARIO,
                List.of(),
                Bystanders.NONE,
                false,
                List.of(),
                Operations.NONE);

        Judgement judgement = run(settings(), run -> run.scenario(new Scenario("own", "", false, List.of(part))));

        assertThat(fired(judgement)).isEmpty();
        assertThat(judgement.doubts()).anyMatch(doubt -> doubt.contains("its server has no error 'DEADLOCK'"));
        assertThat(judgement.outcome()).isEqualTo(Outcome.INCONCLUSIVE);
    }
}
