package dev.chargeonce.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("examples")
class DistributionIT {
    @Test
    void theUnpackedArchiveRunsAScenarioFromAnyFolder(@TempDir Path temporary) throws Exception {
        Path folder = Files.createDirectory(temporary.resolve("my tools"));
        Path archive = Launch.ROOT.resolve("system-under-test/distribution/target/chargeonce.tar");
        assertThat(new ProcessBuilder("tar", "-xf", archive.toString())
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();

        Process run = new ProcessBuilder(
                        folder.resolve("chargeonce/bin/chargeonce").toString(), "run", "crash-after-charge")
                .directory(temporary.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(run.getInputStream().readAllBytes(), UTF_8);

        assertThat(run.waitFor()).as(output).isZero();
        assertThat(temporary.resolve("runs/latest/report.html")).isRegularFile();
    }
}
