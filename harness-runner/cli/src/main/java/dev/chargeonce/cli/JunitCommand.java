package dev.chargeonce.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.chargeonce.engine.Run;
import dev.chargeonce.engine.round.RunSettings;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.Story;
import dev.chargeonce.input.BadInput;
import dev.chargeonce.input.Document;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.report.TextReport;
import dev.chargeonce.scenario.Catalogue;
import dev.chargeonce.scenario.Scenario;
import dev.chargeonce.scenario.ScenarioFile;
import dev.chargeonce.system.SystemFile;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/**
 * The far end of the JUnit library, which keeps the harness's libraries out of the test's JVM. Each line of input is a
 * request. Each answer is one line: a word, a space, and URL-encoded text.
 */
@Command(name = "junit", hidden = true)
final class JunitCommand extends StackCommand {
    @Parameters
    List<String> named = new ArrayList<>();

    private int workloads;

    @Override
    public Integer call() throws IOException {
        SystemFile system = systemOptions.read();
        List<Scenario> scenarios = Catalogue.select(named, system.shape());
        RunSettings settings = runOptions.settingsFor(system, RunSettings.freshSeed());
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        Path folder = settings.folder().path();
        try (RunSession session = new RunSession(settings, new PrintWriter(Writer.nullWriter()))) {
            Run run = session.run();
            answer(true, scenarios.stream().map(Scenario::name).collect(joining("\n")));
            for (String request = requests.readLine(); request != null; request = requests.readLine()) {
                String[] words = request.split(" ", 2);
                switch (words[0]) {
                    case "control" -> tell(Catalogue.CONTROL, new TextReport(run.control(), folder));
                    case "applies" -> {
                        Scenario scenario = scenarios.get(Integer.parseInt(words[1]));
                        Optional<String> why = run.skipIfNotApplicable(scenario);
                        answer(
                                why.isEmpty(),
                                why.map(reason -> TextReport.skippedLine(scenario.name(), reason))
                                        .orElse(""));
                    }
                    case "run" -> {
                        Scenario scenario = scenarios.get(Integer.parseInt(words[1]));
                        tell(scenario.name(), new TextReport(run.scenario(scenario), folder));
                    }
                    case "seed" -> answer(true, String.valueOf(settings.seed()));
                    case "workload" -> tryWorkload(URLDecoder.decode(words[1], UTF_8), run, system, folder);
                    default -> {
                        Judgement judgement = session.conclude();
                        answer(judgement.outcome() == Outcome.HELD, new TextReport(judgement, folder).conclusion());
                        answer(
                                true,
                                judgement.history().stories().stream()
                                        .filter(Story::isAtRest)
                                        .map(JunitCommand::order)
                                        .collect(joining("\n")));
                        return Main.exitCode(judgement.outcome());
                    }
                }
            }
            return Main.exitCode(Outcome.INCONCLUSIVE);
        }
    }

    /** The request is a name and, on the lines after it, a scenario file. */
    private void tryWorkload(String request, Run run, SystemFile system, Path folder) {
        String[] nameAndText = request.split("\n", 2);
        String name = nameAndText[0] + " #" + ++workloads;
        Scenario scenario;
        try {
            scenario = ScenarioFile.read(name, Document.parse(name, nameAndText[1]), system.shape());
        } catch (BadInput e) {
            answer(false, "false\n\n" + e.getMessage());
            return;
        }
        Judgement judgement = run.generated(scenario);
        List<Judgement.CaseVerdict> cases = judgement.casesOf(name);
        boolean held = judgement.doubts().isEmpty() && cases.stream().allMatch(each -> each.outcome() == Outcome.HELD);
        answer(
                held,
                String.join(
                        "\n",
                        String.valueOf(cases.stream().anyMatch(Judgement.CaseVerdict::fired)),
                        cases.stream()
                                .flatMap(each -> each.violations().stream())
                                .map(Violation::property)
                                .distinct()
                                .collect(joining("\t")),
                        held ? "" : new TextReport(judgement, folder).problems(List.of(name))));
    }

    private void tell(String scenario, TextReport report) {
        boolean held = report.judgement().outcomeOf(scenario) == Outcome.HELD
                && report.judgement().doubts().isEmpty();
        answer(held, report.scenarioLine(scenario) + (held ? "" : "\n\n" + report.problems(List.of(scenario))));
    }

    private static String order(Story story) {
        Function<List<Amount>, String> amounts = list ->
                list.stream().map(amount -> amount.units().toPlainString()).collect(joining(","));
        return Stream.of(
                        story.key().text(),
                        story.opened().caseName(),
                        story.opened().flow(),
                        story.standing().name(),
                        String.valueOf(story.price().orElse(Amount.ZERO).units()),
                        amounts.apply(story.charges()),
                        amounts.apply(story.refunds()),
                        story.all(Step.class).stream()
                                .sorted(Comparator.comparingLong(Step::number))
                                .map(step -> step.name().toString())
                                .collect(joining("\n")))
                .map(field -> URLEncoder.encode(field, UTF_8))
                .collect(joining(" "));
    }

    private void answer(boolean yes, String text) {
        out().println((yes ? "yes " : "no ") + URLEncoder.encode(text, UTF_8));
        out().flush();
    }
}
