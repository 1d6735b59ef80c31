package dev.chargeonce.runtime.local;

import dev.chargeonce.runtime.namespace.ClosedNetwork;
import dev.chargeonce.runtime.namespace.Namespaces;

import dev.chargeonce.runtime.host.LocalHost;
import dev.chargeonce.runtime.jvm.JavaProgram;
import dev.chargeonce.runtime.jvm.ServiceJars;
import dev.chargeonce.runtime.node.Incarnation;
import dev.chargeonce.runtime.node.Launcher;
import dev.chargeonce.runtime.node.StackException;
import dev.chargeonce.runtime.process.Command;
import dev.chargeonce.runtime.stack.ServiceSpec;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A service as a JVM that runs its jar, or as its own command. */
final class LocalService implements Launcher {
    private final ServiceSpec spec;
    private final InetSocketAddress address;
    private final LocalHost host;
    private final Namespaces namespaces;
    private @Nullable JavaProgram program;
    private @Nullable ClosedNetwork network;

    LocalService(ServiceSpec spec, InetSocketAddress address, LocalHost host, Namespaces namespaces) {
        if (spec.jar() == null && spec.command().isEmpty()) {
            throw new StackException(spec.name() + " has no jar or command: an image needs --runtime containers");
        }
        this.spec = spec;
        this.address = address;
        this.host = host;
        this.namespaces = namespaces;
    }

    @Override
    public Incarnation launch(Path log) throws IOException {
        Map<String, String> environment = spec.environmentForPort().apply(address.getPort());
        Path jar = spec.jar();
        if (jar == null) {
            Command command = new Command(spec.command(address.getPort()), spec.workingFolder(), environment);
            if (network == null && spec.network() != null) {
                network = namespaces.open(address.getPort(), spec.network()).orElse(null);
            }
            return network == null ? host.launch(command, address, log) : network.launch(command, log);
        }
        if (program == null) {
            program = ServiceJars.program(jar, spec.classpath(), host.cache());
        }
        return host.jvm()
                .on(spec.options().javaHome())
                .launch(
                        program,
                        new Command(spec.arguments(address.getPort()), spec.workingFolder(), environment),
                        address,
                        log);
    }
}
