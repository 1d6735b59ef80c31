package dev.chargeonce.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.runtime.process.Watchdog;
import io.netty.resolver.DefaultHostsFileEntriesResolver;
import io.netty.util.NetUtil;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A JVM with the probe, on the JDK that runs the tests. */
class ProbeNetworkTest extends ClosedNetworkContract {
    Path java() {
        return Watchdog.JAVA;
    }

    @Override
    String program(Path folder) throws IOException {
        String classpath = String.join(
                File.pathSeparator,
                Watchdog.locationOf(Dialer.class),
                Watchdog.locationOf(DefaultHostsFileEntriesResolver.class),
                Watchdog.locationOf(NetUtil.class));
        return "command: ['%s', -cp, '%s', %s]".formatted(java(), classpath, Dialer.class.getName());
    }

    /** Should the probe fail, the JDK finds these names on loopback, and asks no name server. */
    @Override
    String javaOptions(Path folder) throws IOException {
        Path hosts = Files.writeString(
                folder.resolve("hosts"), "127.0.0.1 localhost rates.example.test backup.example.test\n");
        return super.javaOptions(folder) + " -Djdk.net.hosts.file=" + hosts;
    }

    @Test
    void nettysResolverFindsEveryNameWithNoQuery() {
        assertThat(dial("netty rates.example.test")).isEqualTo(dial("lookup rates.example.test"));
    }

    @Test
    void aTrustStoreOfTheServicesOwnHasTheAuthorityToo() {
        assertThat(dial("own-store https://rates.example.test/")).isEqualTo("from the stub");
    }

    @Test
    void theMachinesOwnNameNeedsNoQuery() {
        assertThat(dial("machine")).isEqualTo("127.0.0.1");
    }
}
