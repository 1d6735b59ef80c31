package dev.chargeonce.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SoakIT {
    @Test
    @Tag("matrix")
    @Tag("containers-matrix")
    void aShortSoakHoldsAndCheckAgreesUnlessItIsCutShort(@TempDir Path copy) throws Exception {
        Launch soak =
                Launch.withStack("soak", "--for=40s", "--judge-every=10s", "--rate=10", "--system=" + Launch.TICKETING);

        assertThat(soak.exitCode()).as(soak.output()).isZero();
        assertThat(soak.result().get("faults").asInt()).isPositive();
        assertThat(Launch.of("check", soak.folder().toString()).exitCode()).isZero();

        byte[] history = Files.readAllBytes(soak.folder().resolve("history.jsonl.zst"));
        Files.write(copy.resolve("history.jsonl.zst"), Arrays.copyOf(history, history.length * 2 / 3));
        Launch cut = Launch.of("check", copy.toString());
        assertThat(cut.exitCode()).as(cut.output()).isEqualTo(3);
        assertThat(cut.output()).contains("the run was cut short");
    }
}
