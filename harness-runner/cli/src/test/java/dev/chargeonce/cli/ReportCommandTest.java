package dev.chargeonce.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportCommandTest {
    @TempDir
    Path folder;

    private Path run(String name, String verdict, String more) throws IOException {
        Path run = Files.createDirectory(folder.resolve(name));
        Files.writeString(run.resolve("result.json"), """
                {"format": 1, "verdict": "%s", "system": "shop.yaml", "seed": 1, "keys": 10, "began": "%s", %s,
                 "cases": [{"name": "control", "verdict": "held"}, {"name": "%2$s", "verdict": "held"}]}
                """.formatted(verdict, name, more));
        return run;
    }

    private Path shard(String shard, String plan) throws IOException {
        return run("s" + shard.charAt(0) + plan, "held", "\"shard\": \"" + shard + "\", \"plan\": \"" + plan + "\"");
    }

    private static String finding(String claim) {
        return "\"findings\": [{\"property\": \"charged-once\", \"claim\": \"" + claim + "\"}]";
    }

    private Cli report(String out, Path... runs) {
        return Cli.call(Stream.concat(Stream.of("report", "--out", folder.resolve(out)), Stream.of(runs))
                .toArray());
    }

    @Test
    void shardsMergeOnlyWhenAllAreThereWithOnePlan() throws IOException {
        Path first = shard("1/2", "a");

        assertThat(report("whole", first, shard("2/2", "a")).exitCode()).isZero();
        assertThat(new ObjectMapper()
                        .readTree(folder.resolve("whole/result.json").toFile())
                        .get("cases")
                        .findValuesAsText("name"))
                .containsExactly("control", "s1a", "s2a");
        assertThat(report("half", first))
                .matches(half -> half.exitCode() == 3 && half.output().contains("shard 2/2 is missing"));
        assertThat(report("mixed", first, shard("2/2", "b")))
                .matches(mixed -> mixed.exitCode() == 3 && mixed.output().contains("different steps"));
    }

    @Test
    void aFindingIsNewThenRepeatedAndGoneOnlyAfterANightWithEvidence() throws IOException {
        report(
                "earlier",
                run("1", "violated", finding("order k-0000000001 was charged twice")),
                run("2", "violated", finding("order k-00000000ff was charged 3 times")));

        Cli later = report(
                "later",
                folder.resolve("earlier"),
                run("3", "inconclusive", "\"doubts\": [\"no space left\"]"),
                run("4", "held", "\"doubts\": []"));

        assertThat(later.exitCode()).isEqualTo(3);
        assertThat(later.output())
                .containsSubsequence(
                        "held", "gone", "inconclusive", "no space left", "violated", "repeated", "violated", "new")
                .containsOnlyOnce("gone");
        assertThat(folder.resolve("later/summary.md")).content().contains("the machine or the set-up", "the system");
    }

    @Test
    void aSoakThatDidNotDrawTheFaultDoesNotShowItsFindingToBeGone() throws IOException {
        String soak = "\"command\": \"soak\", \"shard\": \"1/1\"";

        Cli report = report(
                "out",
                run("1", "violated", soak + ", " + finding("order k-0000000001 was charged twice")),
                run("2", "held", soak));

        assertThat(report.output()).contains("not tested: charged-once").doesNotContain("gone");
    }

    @Test
    void whatASystemSaidStaysText() throws IOException {
        Cli report = report("out", run("1", "violated", finding("<script>x</script> ` | [a](b)\\n# \\u001b[2J")));

        assertThat(report.output()).doesNotContain("\033");
        assertThat(folder.resolve("out/report.html"))
                .content(UTF_8)
                .contains("&lt;script&gt;x")
                .doesNotContain("<script>x");
        assertThat(folder.resolve("out/summary.md"))
                .content(UTF_8)
                .contains("`new: charged-once: <script>x</script> ' ¦ [a](b) # [2J` |");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "{\"format\": 2}~needs a newer chargeonce",
                "{\"form~is damaged",
                "{}~is damaged",
                "null~is damaged"
            })
    void aDamagedOrNewerResultIsNamed(String json, String message) throws IOException {
        Path run = Files.createDirectory(folder.resolve("run"));
        Files.writeString(run.resolve("result.json"), json);

        assertThat(report("out", run))
                .matches(report -> report.exitCode() == 2 && report.output().contains(message));
    }
}
