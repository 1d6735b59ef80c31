package dev.chargeonce.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.stack.Testbed;
import dev.chargeonce.engine.explore.ExploreSettings;
import dev.chargeonce.engine.round.Progress;
import dev.chargeonce.engine.round.RunSettings;
import dev.chargeonce.explore.Scope;
import dev.chargeonce.explore.Shard;
import dev.chargeonce.fault.kind.FaultKinds;
import dev.chargeonce.history.Event;
import dev.chargeonce.input.Document;
import dev.chargeonce.properties.Symptom;
import dev.chargeonce.runfolder.RunFolder;
import dev.chargeonce.scenario.Catalogue;
import dev.chargeonce.scenario.ScenarioFile;
import dev.chargeonce.system.SystemFile;
import dev.chargeonce.system.SystemFileReader;
import dev.chargeonce.testkit.fake.FakeClock;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Racing requests and amounts in dollars, through the whole engine. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RacingTest {
    @TempDir
    Path folder;

    private SystemFile system;

    private Judgement run(Map<String, String> variables, Consumer<Run> work, FakeShop.Quirk... quirks) {
        system = SystemFileReader.read(Path.of("src/test/resources/fake-shop/racing.yaml"), variables, FakeRuns.KINDS);
        Clock clock = new FakeClock();
        Testbed.Factory factory = (listener, known) -> new FakeTestbed(system, Set.of(quirks), clock, listener, known);
        var settings = new RunSettings(system, "fake", factory, clock, 1, RunFolder.at(folder.resolve("run")), false);
        try (Run run = new Run(settings, Progress.SILENT)) {
            run.control();
            work.accept(run);
            return run.finish();
        }
    }

    private Consumer<Run> playing(String scenario) {
        return run -> run.scenario(ScenarioFile.read("own", Document.parse("own", scenario), system.shape()));
    }

    private void playNamedScenario(Run run) {
        Catalogue.select(List.of("racing-requests"), system.shape()).stream()
                .filter(scenario -> !scenario.name().equals(Catalogue.CONTROL))
                .forEach(run::scenario);
    }

    @Test
    void aCorrectSystemHoldsWhicheverRequestIsHeld() {
        Judgement judgement = run(Map.of("second", "70"), this::playNamedScenario);

        assertThat(judgement.doubts()).isEmpty();
        assertThat(judgement.casesOf("racing-requests"))
                .allMatch(Judgement.CaseVerdict::fired)
                .extracting(each -> each.planned().name())
                .hasSize(6)
                .contains(
                        "racing-requests: two-refunds, overlap at shop commit insert:refunds",
                        "racing-requests: two-refunds/reversed, overlap at shop call refund");
        assertThat(judgement.history().all(Event.Answered.class))
                .anyMatch(answer -> answer.status() == 409 && answer.refused());
        assertThat(judgement.outcome()).isEqualTo(Outcome.HELD);
    }

    @Test
    void twoRefundsThatFitAreBothMade() {
        Judgement judgement = run(Map.of("second", "40"), this::playNamedScenario);

        assertThat(judgement.history().stories())
                .allMatch(story -> story.refunds().size() == 2);
        assertThat(judgement.outcome()).isEqualTo(Outcome.HELD);
    }

    @Test
    void anExplorationFindsACheckThatOnlyAnOverlapGetsPast() {
        Judgement judgement = run(
                Map.of(),
                run -> run.explore(new ExploreSettings(
                        new Scope(1, Set.copyOf(FaultKinds.ALL), Shard.WHOLE), Optional.empty(), true)),
                FakeShop.Quirk.CHECKS_A_REFUND_ONLY_BEFORE_ITS_COMMIT);

        assertThat(judgement.outcomeOf(Catalogue.CONTROL)).isEqualTo(Outcome.HELD);
        assertThat(judgement.violations())
                .anyMatch(each -> each.symptom().kind() == Symptom.Kind.REFUNDED_MORE_THAN_CHARGED);
        assertThat(judgement.history().all(Event.Shrunk.class))
                .anyMatch(shrunk -> shrunk.replay().contains("overlap"));
    }

    @Test
    void anOverlapWhoseSecondRequestNeverArrivedHasNotFired() {
        Judgement judgement = run(
                Map.of(),
                playing(
                        "faults: [{do: overlap, at: commit}, {do: cut, at: commit insert:refunds, link: http, for: 1s}]"));

        assertThat(judgement.history().all(Event.FaultFired.class)).isNotEmpty().allMatch(fired -> fired.fault() == 1);
        assertThat(judgement.outcome()).isEqualTo(Outcome.INCONCLUSIVE);
    }

    @Test
    void aRaceWithARequestThatIsAlwaysRefusedTestsNothing() {
        Judgement judgement = run(Map.of("path", "misspelt"), run -> {});

        assertThat(judgement.doubts()).anyMatch(doubt -> doubt.contains("this request of a race was never accepted"));
    }

    @Test
    void centsThatAreLostToADoubleShow() {
        Judgement judgement = run(
                Map.of("second", "40"),
                playing("{faults: [], bystanders: 60}"),
                FakeShop.Quirk.MAKES_CENTS_WITH_A_DOUBLE);

        assertThat(judgement.violations())
                .anyMatch(each -> each.claim().matches(".* costs \\d+\\.\\d\\d USD but was charged \\d+\\.\\d\\d USD"));
    }
}
