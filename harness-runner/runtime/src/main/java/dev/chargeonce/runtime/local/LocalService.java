package dev.chargeonce.runtime.local;

import dev.chargeonce.runtime.namespace.ClosedNetwork;
import dev.chargeonce.runtime.namespace.Namespaces;
import java.util.ArrayList;
import java.util.List;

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
            List<String> words = new ArrayList<>(spec.command(address.getPort()));
            Command command = new Command(words, spec.workingFolder(), environment);
            if (Path.of(words.get(0)).endsWith("java") && host.probes().of(spec.name()).isWanted()) {
                words.addAll(1, host.probeOptions(spec.name(), false));
                return host.launch(new Command(words, spec.workingFolder(), environment), address, log);
            }
            if (network == null && spec.network() != null) {
                network = namespaces.open(address.getPort(), spec.network()).orElse(null);
            }
            return network == null ? host.launch(command, address, log) : network.launch(command, log);
        }
        if (program == null) {
            boolean patched = host.probes().of(spec.name()).isWanted() && ServiceJars.canBePatched(jar);
            program = ServiceJars.program(jar, spec.classpath(), host.cache(), patched)
                    .withOptions(host.probeOptions(spec.name(), patched));
        }
        return host.jvm()
                .on(spec.options().javaHome())
                .launch(
                        program,
                        new Command(spec.arguments(address.getPort()), spec.workingFolder(), environment),
                        address,
                        log);
    }

    @Override
    public boolean giveUpProbe() {
        program = null;
        return host.probes().of(spec.name()).giveUpIfItNeverConnected();
    }
}
