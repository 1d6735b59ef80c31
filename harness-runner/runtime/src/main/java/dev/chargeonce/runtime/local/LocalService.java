package dev.chargeonce.runtime.local;

import dev.chargeonce.runtime.host.LocalHost;
import dev.chargeonce.runtime.jvm.JavaProgram;
import dev.chargeonce.runtime.jvm.ServiceJars;
import dev.chargeonce.runtime.namespace.ClosedNetwork;
import dev.chargeonce.runtime.namespace.Namespaces;
import dev.chargeonce.runtime.node.Incarnation;
import dev.chargeonce.runtime.node.Launcher;
import dev.chargeonce.runtime.node.StackException;
import dev.chargeonce.runtime.probe.NodeProbe;
import dev.chargeonce.runtime.process.Command;
import dev.chargeonce.runtime.stack.NetworkRules;
import dev.chargeonce.runtime.stack.ServiceSpec;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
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
        int port = address.getPort();
        Path jar = spec.jar();
        NodeProbe probe = host.probes().of(spec.name());
        List<String> words = new ArrayList<>(jar == null ? spec.command(port) : spec.arguments(port));
        boolean hasProbe =
                probe.isWanted() && (jar != null || Path.of(words.get(0)).endsWith("java"));
        NetworkRules rules = spec.network();
        if (rules != null && hasProbe) {
            rules.giveTo(probe, port, false);
        } else if (rules != null && network == null) {
            network = namespaces.open(port, rules).orElse(null);
        }
        if (jar == null && hasProbe) {
            words.addAll(1, host.probeOptions(spec.name(), false));
        }
        Command command = new Command(
                words, spec.workingFolder(), spec.environmentForPort().apply(port));
        return network == null
                ? launch(command, UnaryOperator.identity(), address, log)
                : network.launch(command, (trusting, entering, standIn) -> launch(trusting, entering, standIn, log));
    }

    private Incarnation launch(Command command, UnaryOperator<Command> wrap, InetSocketAddress at, Path log)
            throws IOException {
        Path jar = spec.jar();
        if (jar == null) {
            return host.launch(wrap.apply(command), at, log);
        }
        if (program == null) {
            boolean patched = host.probes().of(spec.name()).isWanted() && ServiceJars.canBePatched(jar);
            program = ServiceJars.program(jar, spec.classpath(), host.cache(), patched)
                    .withOptions(host.probeOptions(spec.name(), patched));
        }
        return host.jvm().on(spec.options().javaHome()).launch(program, command, wrap, at, log);
    }

    @Override
    public boolean giveUpProbe() {
        program = null;
        return host.probes().of(spec.name()).giveUpIfItNeverConnected();
    }
}
