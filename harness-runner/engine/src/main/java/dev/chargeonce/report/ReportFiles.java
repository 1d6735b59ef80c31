package dev.chargeonce.report;

import static java.util.stream.Collectors.groupingBy;

import dev.chargeonce.history.Event.RunStarted;
import dev.chargeonce.scenario.Origin;
import dev.chargeonce.verdict.Judgement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Writes {@code result.json}, {@code junit.xml} and a replay file for each case with a violation. */
public final class ReportFiles {
    private ReportFiles() {}

    public static void write(Judgement judgement, Path folder) {
        try {
            Files.writeString(folder.resolve("result.json"), ResultJson.of(judgement));
            Files.writeString(folder.resolve("junit.xml"), JunitXml.of(judgement));
            Map<String, List<Finding>> byFile =
                    Finding.allIn(judgement).stream().collect(groupingBy(Finding::replayPath));
            for (List<Finding> findings : byFile.values()) {
                Path file = folder.resolve(findings.get(0).replayPath());
                Files.createDirectories(file.getParent());
                RunStarted run = judgement.history().run();
                List<String> properties = findings.stream()
                        .map(finding -> finding.violation().property())
                        .distinct()
                        .toList();
                Files.writeString(
                        file,
                        findings.get(0).planned().replay()
                                + new Origin(properties, run.system(), run.variables(), run.seed()).asYaml());
            }
        } catch (IOException e) {
            throw new UncheckedIOException("the reports cannot be written to " + folder + ": " + e.getMessage(), e);
        }
    }
}
