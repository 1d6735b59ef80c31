package dev.chargeonce.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.stack.Testbed;
import dev.chargeonce.engine.explore.ExploreSettings;
import dev.chargeonce.engine.round.Progress;
import dev.chargeonce.engine.round.RunSettings;
import dev.chargeonce.explore.Scope;
import dev.chargeonce.explore.Shard;
import dev.chargeonce.explore.Shrinker;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.kind.Kill;
import dev.chargeonce.fault.kind.Lose;
import dev.chargeonce.history.Event;
import dev.chargeonce.input.Document;
import dev.chargeonce.plan.Case;
import dev.chargeonce.properties.Symptom;
import dev.chargeonce.properties.Verdict;
import dev.chargeonce.runfolder.RunFolder;
import dev.chargeonce.scenario.Scenario;
import dev.chargeonce.scenario.ScenarioFile;
import dev.chargeonce.system.SystemFile;
import dev.chargeonce.system.SystemFileReader;
import dev.chargeonce.testkit.fake.FakeClock;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import dev.chargeonce.workload.GeneratedWorkloads;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Generated workloads through the whole engine. The bugs here show in no flow by itself. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkloadTest {
    private static final SystemFile SYSTEM =
            SystemFileReader.read(Path.of("src/test/resources/fake-shop/workloads.yaml"), Map.of(), FakeRuns.KINDS);

    @TempDir
    Path folder;

    private int runs;

    private Judgement run(Consumer<Run> work, FakeShop.Quirk... quirks) {
        Clock clock = new FakeClock();
        Testbed.Factory factory = (listener, known) -> new FakeTestbed(SYSTEM, Set.of(quirks), clock, listener, known);
        var settings =
                new RunSettings(SYSTEM, "fake", factory, clock, 1, RunFolder.at(folder.resolve("run" + ++runs)), false);
        try (Run run = new Run(settings, Progress.SILENT)) {
            assertThat(run.control().outcome()).isEqualTo(Outcome.HELD);
            work.accept(run);
            return run.finish();
        }
    }

    private Scenario read(String text) {
        return ScenarioFile.read("own-" + ++runs, Document.parse("own", text), SYSTEM.shape());
    }

    private Stream<Case> workloads(Run run) {
        List<Fault> faults = Stream.of("lose-reply", "lose-request", "reject", "kill-after")
                .flatMap(action -> Stream.of("serve", "commit", "call charge", "call refund")
                        .flatMap(
                                step -> read("faults: [{do: " + action + ", at: shop " + step + "}]").parts().stream()))
                .flatMap(part -> part.faults().stream())
                .toList();
        return Stream.generate(new GeneratedWorkloads(1, SYSTEM.shape(), run.traces(), flow -> faults, 2)::next);
    }

    private Scenario scenarioOf(Case planned) {
        return read(planned.asScenarioFile() + "each: scenario");
    }

    @ParameterizedTest
    @CsvSource({"COUNTS_ONLY_PAID_ORDERS_AGAINST_STOCK", "ONE_GATEWAY_KEY_FOR_ALL_REFUNDS"})
    void anExplorationFindsWhatOnlyAWorkloadShowsAndShrinksItToNoFault(FakeShop.Quirk defect) {
        Scope scope = new Scope(2, Set.of(Lose.REPLY, Kill.AFTER), Shard.WHOLE);

        Judgement judgement =
                run(run -> run.explore(new ExploreSettings(scope, Optional.of(Duration.ofMinutes(15)), true)), defect);

        assertThat(judgement.history().all(Event.Shrunk.class))
                .isNotEmpty()
                .allSatisfy(shrunk ->
                        assertThat(shrunk.replay()).contains("workload:").doesNotContain("at:"));
    }

    @Test
    void aCorrectSystemHoldsThoughOrdersAndRefundsAreRefused() {
        Judgement judgement = run(run -> workloads(run).limit(30).forEach(each -> run.generated(scenarioOf(each))));

        assertThat(judgement.violations()).isEmpty();
        assertThat(judgement.doubts()).isEmpty();
        assertThat(judgement.cases()).flatMap(Judgement.CaseVerdict::doubts).isEmpty();
        assertThat(judgement.properties().get("fits-model")).isInstanceOf(Verdict.Held.class);
        assertThat(judgement.history().all(Event.FaultFired.class)).hasSizeGreaterThan(10);
        assertThat(judgement.history().all(Event.Answered.class))
                .filteredOn(Event.Answered::refused)
                .extracting(Event.Answered::purpose)
                .contains(Event.Answered.Purpose.ORDER, Event.Answered.Purpose.FOLLOW_UP);
    }

    @ParameterizedTest
    @CsvSource({
        "COUNTS_ONLY_PAID_ORDERS_AGAINST_STOCK, OVERSOLD, 2",
        "ONE_GATEWAY_KEY_FOR_ALL_REFUNDS, REFUND_MISSING, 3"
    })
    void aBugIsFoundShrunkAndReplayed(FakeShop.Quirk quirk, Symptom.Kind symptom, int operations) {
        StringBuilder replay = new StringBuilder();
        run(
                run -> {
                    Predicate<Case> fails = planned -> {
                        Scenario scenario = scenarioOf(planned);
                        return run.generated(scenario).casesOf(scenario.name()).stream()
                                .anyMatch(each -> !each.violations().isEmpty());
                    };
                    Case failing =
                            workloads(run).limit(60).filter(fails).findFirst().orElseThrow();
                    Case smallest = new Shrinker(Set.of("outbox"), fails)
                            .shrink(List.of(failing), Set.of(failing))
                            .orElseThrow();
                    assertThat(smallest.faults()).isEmpty();
                    assertThat(smallest.workload().all()).hasSize(operations);
                    replay.append(smallest.asScenarioFile());
                },
                quirk);

        assertThat(run(run -> run.scenario(read(replay.toString())), quirk).violations())
                .anyMatch(violation -> violation.symptom().kind() == symptom);
        assertThat(run(run -> run.scenario(read(replay.toString()))).outcome()).isEqualTo(Outcome.HELD);
    }
}
