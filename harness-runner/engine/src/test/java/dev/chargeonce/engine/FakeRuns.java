package dev.chargeonce.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.server.ServerKind;
import dev.chargeonce.api.stack.Testbed;
import dev.chargeonce.engine.explore.ExploreSettings;
import dev.chargeonce.engine.round.Progress;
import dev.chargeonce.engine.round.RunSettings;
import dev.chargeonce.explore.Scope;
import dev.chargeonce.explore.Shard;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.fault.kind.FaultKinds;
import dev.chargeonce.input.Document;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.runfolder.RunFolder;
import dev.chargeonce.scenario.ScenarioFile;
import dev.chargeonce.system.SystemFile;
import dev.chargeonce.system.SystemFileReader;
import dev.chargeonce.testkit.fake.FakeClock;
import dev.chargeonce.testkit.fake.FakeTechnology;
import dev.chargeonce.verdict.Judgement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.io.TempDir;

/** What a test needs to run the engine on {@link FakeShop}. */
abstract class FakeRuns {
    private static final ServerKind BROKER = new ServerKind(
            "fakebus",
            ServerRole.BROKER,
            List.of("host"),
            FakeTechnology.DATABASE.kind().errors(),
            Optional.empty());
    static final List<ServerKind> KINDS =
            List.of(FakeTechnology.DATABASE.kind(), FakeTechnology.KEY_VALUE.kind(), BROKER);
    static final SystemFile SYSTEM =
            SystemFileReader.read(Path.of("src/test/resources/fake-shop/system.yaml"), Map.of(), KINDS);

    @TempDir
    Path folder;

    final List<FakeTestbed> testbeds = new ArrayList<>();

    RunSettings settings(FakeShop.Quirk... quirks) {
        Clock clock = new FakeClock();
        Testbed.Factory factory = (listener, known) -> {
            testbeds.add(new FakeTestbed(SYSTEM, Set.of(quirks), clock, listener, known));
            return testbeds.get(testbeds.size() - 1);
        };
        return new RunSettings(SYSTEM, "fake", factory, clock, 1, RunFolder.at(folder.resolve("run")), false);
    }

    static Judgement run(RunSettings settings, Consumer<Run> work) {
        try (Run run = new Run(settings, Progress.SILENT)) {
            assertThat(run.control().doubts()).isEmpty();
            work.accept(run);
            return run.finish();
        }
    }

    static Consumer<Run> exploring(boolean failFast) {
        return run -> run.explore(
                new ExploreSettings(new Scope(1, Set.copyOf(FaultKinds.ALL), Shard.WHOLE), Optional.empty(), failFast));
    }

    static Consumer<Run> playing(String faults) {
        return run ->
                run.scenario(ScenarioFile.read("own", Document.parse("own", "faults: " + faults), SYSTEM.shape()));
    }

    static List<String> broken(Judgement judgement) {
        return judgement.violations().stream()
                .map(Violation::property)
                .distinct()
                .toList();
    }
}
