package dev.chargeonce.deployment;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIf;

/** The JDK's sockets and lookups have changed since 17. This needs a JDK 25 beside the one that runs the tests. */
@EnabledIf("isInstalled")
class ProbeNetworkOnJdk25Test extends ProbeNetworkTest {
    static boolean isInstalled() {
        return find().isPresent();
    }

    private static Optional<Path> find() {
        return Stream.of(requireNonNull(Path.of(System.getProperty("java.home"))
                        .resolveSibling("")
                        .toFile()
                        .listFiles()))
                .filter(home -> home.getName().matches(".*-25\\b.*"))
                .map(home -> home.toPath().resolve("bin/java"))
                .filter(Files::isExecutable)
                .findFirst();
    }

    @Override
    Path java() {
        return find().orElseThrow();
    }
}
