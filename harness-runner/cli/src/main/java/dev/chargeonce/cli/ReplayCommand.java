package dev.chargeonce.cli;

import dev.chargeonce.input.BadInput;
import dev.chargeonce.input.Document;
import dev.chargeonce.input.Value;
import dev.chargeonce.report.TextReport;
import dev.chargeonce.scenario.Origin;
import dev.chargeonce.scenario.Scenario;
import dev.chargeonce.scenario.ScenarioFile;
import dev.chargeonce.system.SystemFile;
import dev.chargeonce.verdict.Judgement;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "replay", description = "Run the case of a violation again, alone.")
final class ReplayCommand extends StackCommand {
    private static final int MOST_TIMES = 1_000;

    @Parameters(paramLabel = "FILE", description = "A file from a run folder's replays/.")
    Path file = Path.of("");

    @Option(
            names = "--times",
            paramLabel = "N",
            description = "How often. A seed fixes the plan, not the scheduler. Default: 1.")
    int times = 1;

    @Override
    public Integer call() {
        if (times < 1 || times > MOST_TIMES) {
            throw new BadInput("--times must be from 1 to " + MOST_TIMES);
        }
        Value document = Document.read(file);
        Origin origin = Origin.read(document);
        SystemFile system = systemOptions.readAsIn(origin);
        if (!system.file().equals(Path.of(origin.system()))) {
            out().println(TextReport.harmless("replaying on " + system.file() + " in place of " + origin.system()));
        }
        List<Scenario> tries = IntStream.rangeClosed(1, times)
                .mapToObj(number -> ScenarioFile.read("replay-" + number, document, system.shape()))
                .toList();
        try (RunSession session = new RunSession(runOptions.settingsFor(system, origin.seed()), out())) {
            session.control(false);
            session.run().recordCallSites();
            tries.forEach(scenario -> session.show(
                    scenario.name(), () -> session.run().scenario(scenario, Set.copyOf(origin.properties()))));
            Judgement judgement = session.conclude();
            long reproduced = tries.stream()
                    .filter(scenario -> judgement.casesOf(scenario.name()).stream()
                            .flatMap(verdict -> verdict.violations().stream())
                            .anyMatch(violation -> origin.properties().contains(violation.property())))
                    .count();
            session.print("reproduced " + reproduced + " of " + times);
            return Main.exitCode(judgement.outcome());
        }
    }
}
