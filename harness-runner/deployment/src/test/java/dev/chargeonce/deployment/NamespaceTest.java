package dev.chargeonce.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.runtime.process.Watchdog;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A program that the harness does not take for a JVM. These are skipped on a machine that allows no namespace. */
class NamespaceTest extends ClosedNetworkContract {
    @Override
    String program(Path folder) throws IOException {
        return "command: [env, '%s', -cp, '%s', %s]"
                .formatted(Watchdog.JAVA, Watchdog.locationOf(Dialer.class), Dialer.class.getName());
    }

    @Override
    boolean mayBeOnlyWatched() {
        return true;
    }

    @Override
    String caller() {
        return ". Nothing was sent";
    }

    /** The address is one that is kept for documentation, and the namespace has no way out. */
    @Test
    void anAddressOfAnotherMachineIsNamed() throws Exception {
        assertThat(dial("socket 203.0.113.5 443")).contains("ConnectException");

        assertThat(nextTrouble()).contains("203.0.113.5:443");
    }

    @Override
    public void keepsRealTime(String why) {}
}
