package dev.chargeonce.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineIT {

    @Test
    @Tag("systems")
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

    @Test
    @Tag("systems")
    @EnabledOnOs(OS.LINUX)
    void aBrokerThatDiesUnaskedMakesTheRunInconclusive() throws Exception {
        Process harness = Launch.launcher(
                        List.of("up", "--out", Launch.newFolder().toString()))
                .start();
        try {
            Iterator<String> lines = harness.inputReader(UTF_8).lines().iterator();
            StringBuilder output = new StringBuilder();
            while (output.indexOf("Ctrl-C") < 0 && lines.hasNext()) {
                output.append(lines.next());
            }
            for (ProcessHandle child : harness.children().toList()) {
                // The JDK gives only the first 4 KB of a command line.
                if (Files.readString(Path.of("/proc", String.valueOf(child.pid()), "cmdline"))
                        .contains("kafka.Kafka")) {
                    child.destroyForcibly();
                }
            }

            assertThat(harness.waitFor(90, TimeUnit.SECONDS)).isTrue();
            lines.forEachRemaining(output::append);
            assertThat(harness.exitValue()).isEqualTo(3);
            assertThat(output).contains("kafka exited unasked");
        } finally {
            harness.destroyForcibly();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"TERM", "KILL"})
    @Tag("local")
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
