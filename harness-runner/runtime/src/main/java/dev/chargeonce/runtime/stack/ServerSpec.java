package dev.chargeonce.runtime.stack;

import dev.chargeonce.runtime.host.LocalHost;
import dev.chargeonce.runtime.node.Launcher;
import dev.chargeonce.runtime.node.Probe;
import java.net.InetSocketAddress;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.utility.DockerImageName;

/**
 * How a server starts in each runtime.
 *
 * @param local is called once, and may fail with a message that says what to install
 */
public record ServerSpec(String name, Probe probe, Function<LocalHost, Launcher> local, Image image) {
    /**
     * A server in a container.
     *
     * @param name the user's image, or else the official one
     * @param port the one on which it serves clients
     */
    public record Image(String name, int port, Module module) {}

    /**
     * Sets up Testcontainers' module for the server. The runtime adds the network, and starts it. The spec's probe
     * replaces the module's wait strategy, and {@code containerIsStarted} is not called. No port is mapped, so a module
     * that asks for one in {@code containerIsStarting} must have that method overridden.
     */
    public interface Module {
        /** {@code address} is where the harness will reach its port, over restarts too. */
        GenericContainer<?> configure(DockerImageName image, InetSocketAddress address);

        /** For a server that is a JVM, and so gets the probe: the variable from which it takes options. */
        default @Nullable String jvmOptionsVariable() {
            return null;
        }
    }
}
