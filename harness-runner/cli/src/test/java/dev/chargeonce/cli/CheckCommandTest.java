package dev.chargeonce.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdCompressCtx;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The stored history is one key of a real run. It must never be edited: it stands for what users have stored. */
class CheckCommandTest {
    private static final Path STORED = Path.of("src/test/resources/format-1");

    @TempDir
    Path folder;

    private final StringWriter output = new StringWriter();

    private int check(Path run) {
        PrintWriter both = new PrintWriter(output);
        return Main.commandLine().setOut(both).setErr(both).execute("check", run.toString());
    }

    private int checkEdited(UnaryOperator<String> edit) throws IOException {
        Files.writeString(
                folder.resolve("history.jsonl"), edit.apply(Files.readString(STORED.resolve("history.jsonl"))));
        return check(folder);
    }

    @Test
    void aHistoryOfFormatOneGivesTheClaimTheEvidenceAndTheNextCommand() {
        assertThat(check(STORED)).isOne();

        assertThat(output.toString()).contains("""
                VIOLATED charged-once: order k-31d9f366e1 was charged twice (10,390 + 10,390)
                VIOLATED books-agree: order k-31d9f366e1 was charged 10,390 + 10,390 by the gateway, but 10,390 by the system's books

                    ms  payment                   gateway
                    42  call charge           ->  charged pi_3Qx6sVKJvmE10tpUfrliDHBX
                   212  KILLED before the reply
                  3043  call charge, new key  ->  charged pi_3Qxwva9AwGDssjoymkQ5R9PT
                  3126  commit insert:inbox_messages,outbox_events,payments

                where:  payment call charge took the money again
                case:   crash-after-charge: pay, kill-after at payment call charge
                replay: ./chargeonce replay src/test/resources/format-1/replays/1.yaml
                """);
    }

    @Test
    void aHistoryThatStopsInTheMiddleOfALineIsCutShort() throws IOException {
        assertThat(checkEdited(history -> history.substring(0, history.indexOf("\"Killed\""))))
                .isEqualTo(3);
        assertThat(output.toString()).contains("the run was cut short");
    }

    @Test
    void damageFarIntoALongHistoryIsNamedByItsLine() throws IOException {
        String filler = "{\"event\":\"Killed\",\"atMs\":1,\"node\":\"order\"}\r\n".repeat(100_000);

        assertThat(checkEdited(history -> history.replaceFirst("\n", "\n" + filler)))
                .isOne();
        assertThat(checkEdited(history -> history.replaceFirst("\n", "\n" + filler + "{\"ev\n")))
                .isEqualTo(2);
        assertThat(output.toString()).contains("100003 kills", "history.jsonl:100002: the history is damaged");
    }

    @Test
    void aFileWithNoLineEndIsRefused() throws IOException {
        assertThat(checkEdited(history -> "x".repeat(20 << 20))).isEqualTo(2);
        assertThat(output.toString()).contains("a line is longer than 16 MB");
    }

    @Test
    void aFlippedBitInACompressedHistoryIsDamage() throws IOException {
        byte[] packed;
        try (ZstdCompressCtx compressor = new ZstdCompressCtx()) {
            packed = compressor.setChecksum(true).compress(Files.readAllBytes(STORED.resolve("history.jsonl")));
        }
        Path file = Files.write(folder.resolve("history.jsonl.zst"), packed);
        assertThat(check(folder)).isOne();

        packed[packed.length / 2] ^= 1;
        Files.write(file, packed);

        assertThat(check(folder)).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "\"format\":1~\"format\":99~needs a newer chargeonce",
                "\"KeyOpened\"~\"KeyOp~history.jsonl:4: the history is damaged",
                "\"ids\"~\"idz\"~the history is damaged"
            })
    void aDamagedOrNewerHistoryIsRefusedWithTheCause(String right, String wrong, String message) throws IOException {
        assertThat(checkEdited(history -> history.replace(right, wrong))).isEqualTo(2);
        assertThat(output.toString()).contains(message);
    }
}
