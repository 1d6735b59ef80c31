package dev.chargeonce.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A system whose orders are records and whose money is rows, and which exits at any error. */
@Tag("examples")
class TellerIT {
    @TempDir
    Path folder;

    @Test
    void itIsRestartedAndReconciledAndHolds() throws Exception {
        Launch run = Stranger.copy("teller", folder, UnaryOperator.identity()).run("""
                cases:
                  - faults: [{do: lose-reply, at: commit insert:transfers}]
                  - faults: [{do: kill-after, at: produce receipts}]
                  - faults: [{do: kill-before, at: offset-commit}]
                """);

        assertThat(run.exitCode()).as(run.output()).isZero();
        assertThat(run.output()).contains("teller exited by itself once").containsPattern("held +charged-once");
    }

    @Test
    void aRowThatIsWrittenTwiceIsADoubleCharge() throws Exception {
        Launch run = Stranger.copy("teller", folder, UnaryOperator.identity())
                .run("faults: [{do: kill-after, at: commit insert:transfers}]", "--set=schema=teller-unguarded.sql");

        assertThat(run.violated()).as(run.output()).contains("charged-once");
    }
}
