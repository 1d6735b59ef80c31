package dev.chargeonce.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MovedSystemFileTest {
    @TempDir
    Path checkout;

    @Test
    void theLongestEndOfAPathFromAnotherMachineWins() throws IOException {
        Path other = Files.createFile(checkout.resolve("system.yaml"));
        Path wanted = Files.createFile(
                Files.createDirectory(checkout.resolve("billing")).resolve("system.yaml"));

        assertThat(MovedSystemFile.find("/elsewhere/repo/billing/system.yaml", List.of(checkout)))
                .isEqualTo(wanted);
        assertThat(MovedSystemFile.find(other.toString(), List.of(wanted.getParent())))
                .isEqualTo(other);
    }

    @Test
    void aFileThatIsNowhereAsksForTheOption() {
        assertThatThrownBy(() -> MovedSystemFile.find("/elsewhere/system.yaml", List.of(checkout)))
                .hasMessageContainingAll("/elsewhere/system.yaml", "--system");
    }
}
