package dev.chargeonce.report;

import dev.chargeonce.history.Event.RunStarted;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.scenario.Origin;
import dev.chargeonce.verdict.Judgement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes {@code result.json}, {@code junit.xml}, {@code findings.sarif}, {@code report.html} and a replay file for each finding. */
public final class ReportFiles {
    public static final int RESULT_FORMAT = 1;

    private ReportFiles() {}

    public static void write(Judgement judgement, Path folder) {
        try {
            Files.writeString(folder.resolve("result.json"), ResultJson.of(judgement));
            Files.writeString(folder.resolve("junit.xml"), JunitXml.of(judgement));
            Files.writeString(folder.resolve("findings.sarif"), Sarif.of(judgement));
            RunStarted run = judgement.history().run();
            for (Finding finding : Finding.allIn(judgement)) {
                Path file = folder.resolve(finding.replayPath());
                Files.createDirectories(file.getParent());
                List<String> properties =
                        finding.byProperty().stream().map(Violation::property).toList();
                Files.writeString(
                        file,
                        finding.replay() + new Origin(properties, run.system(), run.variables(), run.seed()).asYaml());
            }
            Files.writeString(folder.resolve("report.html"), RunPage.of(judgement, folder));
        } catch (IOException e) {
            throw new UncheckedIOException("the reports cannot be written to " + folder + ": " + e.getMessage(), e);
        }
    }
}
