package dev.chargeonce.junit;

import dev.chargeonce.engine.Progress;
import dev.chargeonce.engine.Run;
import dev.chargeonce.engine.RunSettings;
import dev.chargeonce.report.ReportFiles;
import dev.chargeonce.report.TextReport;
import dev.chargeonce.scenario.Catalogue;
import dev.chargeonce.scenario.Scenario;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run, cut into tests. Violated and inconclusive both fail; nothing is ever skipped. */
final class SharedRun {
    private final Path folder;
    private final Run run;
    private @Nullable Judgement control;

    SharedRun(RunSettings settings) {
        folder = settings.folder().path();
        run = new Run(settings, Progress.SILENT);
    }

    void control() {
        requireHeld(Catalogue.CONTROL, controlOnce());
    }

    // An IDE can run one dynamic test by itself, and every scenario needs the steps that the control learns.
    private Judgement controlOnce() {
        if (control == null) {
            control = run.control();
        }
        return control;
    }

    boolean applies(Scenario scenario) {
        controlOnce();
        Optional<String> why = run.skipIfNotApplicable(scenario);
        why.ifPresent(reason -> System.out.println(TextReport.skippedLine(scenario.name(), reason)));
        return why.isEmpty();
    }

    void scenario(Scenario scenario) {
        controlOnce();
        requireHeld(scenario.name(), run.scenario(scenario));
    }

    void finish() {
        Judgement judgement = run.finish();
        ReportFiles.write(judgement, folder);
        String conclusion = new TextReport(judgement, folder).conclusion();
        if (judgement.outcome() != Outcome.HELD) {
            throw new AssertionError(conclusion);
        }
        System.out.println(conclusion);
    }

    void close() {
        run.close();
    }

    private void requireHeld(String scenario, Judgement judgement) {
        TextReport report = new TextReport(judgement, folder);
        System.out.println(report.scenarioLine(scenario));
        if (judgement.outcomeOf(scenario) != Outcome.HELD || !judgement.doubts().isEmpty()) {
            throw new AssertionError(report.problems(List.of(scenario)));
        }
    }
}
