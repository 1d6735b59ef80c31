package dev.chargeonce.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("local")
class CommandLineIT {

    @Test
    void aScenarioWhoseFaultCannotFireIsInconclusive(@TempDir Path folder) throws Exception {
        Path scenario = Files.writeString(
                folder.resolve("never.yaml"), "faults: [{do: kill-after, at: commit insert:nowhere}]");

        Launch launch = Launch.withStack("run", scenario.toString(), "--system", Launch.TICKETING.toString());

        assertThat(launch.exitCode()).as(launch.output()).isEqualTo(3);
        assertThat(launch.output()).contains("its fault never fired");
        assertThat(launch.result().get("cases"))
                .last()
                .matches(last -> !last.get("fired").asBoolean());
    }

    @ParameterizedTest
    @ValueSource(strings = {"TERM", "KILL"})
    void noProcessOutlivesTheHarness(String signal) throws Exception {
        List<String> arguments = List.of(
                "up",
                "--system",
                Launch.TICKETING.toString(),
                "--out",
                Launch.newFolder().toString());
        Process harness = Launch.launcher(arguments).start();
        try {
            List<String> lines = harness.inputReader(UTF_8)
                    .lines()
                    .takeWhile(line -> !line.contains("Ctrl-C"))
                    .toList();
            List<ProcessHandle> children = harness.descendants().toList();
            assertThat(lines).anyMatch(line -> line.matches("ticketing +http://127.0.0.1:\\d+"));
            assertThat(children).hasSizeGreaterThan(2);

            assertThat(new ProcessBuilder("sh", "-c", "kill -s " + signal + " " + harness.pid())
                            .start()
                            .waitFor())
                    .isZero();

            Awaitility.await()
                    .atMost(Duration.ofSeconds(90))
                    .until(() -> !harness.isAlive() && children.stream().noneMatch(ProcessHandle::isAlive));
        } finally {
            harness.destroyForcibly();
        }
    }
}
