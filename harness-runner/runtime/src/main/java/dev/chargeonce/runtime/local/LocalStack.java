package dev.chargeonce.runtime.local;

import dev.chargeonce.api.stack.Node;
import dev.chargeonce.runtime.cache.Cache;
import dev.chargeonce.runtime.host.LocalHost;
import dev.chargeonce.runtime.host.LocalJvm;
import dev.chargeonce.runtime.jvm.ClassArchives;
import dev.chargeonce.runtime.namespace.Namespaces;
import dev.chargeonce.runtime.node.NodeProcess;
import dev.chargeonce.runtime.node.Ports;
import dev.chargeonce.runtime.node.Probe;
import dev.chargeonce.runtime.node.StackException;
import dev.chargeonce.runtime.node.StackSettings;
import dev.chargeonce.runtime.node.Supervisor;
import dev.chargeonce.runtime.probe.Probes;
import dev.chargeonce.runtime.process.Children;
import dev.chargeonce.runtime.stack.ServerSpec;
import dev.chargeonce.runtime.stack.ServiceSpec;
import dev.chargeonce.runtime.stack.Stack;
import dev.chargeonce.runtime.stack.ToxiproxyAccess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;

/** A stack of child processes, which needs nothing installed but a JDK. */
public final class LocalStack implements Stack {
    private final Ports ports = new Ports();
    private final Cache cache;
    private final Children children;
    private final LocalJvm jvm;
    private final Namespaces namespaces;
    private final Supervisor supervisor;
    private final Probes probes;

    private LocalStack(StackSettings settings, Cache cache, Children children) throws IOException {
        this.probes = new Probes(wireAddress(), Ports::loopback);
        this.cache = cache;
        this.children = children;
        this.jvm = new LocalJvm(children, new ClassArchives(cache), Path.of(System.getProperty("java.home")));
        this.namespaces = new Namespaces(host());
        this.supervisor = new Supervisor(settings, children::close);
    }

    public static Stack open(StackSettings settings) {
        try {
            return new LocalStack(settings, Cache.ofUser(), new Children());
        } catch (IOException e) {
            throw new StackException("Could not open the local runtime: " + e, e);
        }
    }

    @Override
    public InetAddress wireAddress() {
        return seenByServices(0).getAddress();
    }

    @Override
    public InetSocketAddress seenByServices(int wirePort) {
        return Ports.loopback(wirePort);
    }

    @Override
    public String serviceBindHost() {
        return Ports.LOOPBACK;
    }

    @Override
    public Node server(ServerSpec spec) {
        return supervisor.add(spec.name(), spec.probe(), spec.local().apply(host()));
    }

    private LocalHost host() {
        return new LocalHost(ports, children, cache, jvm, probes);
    }

    @Override
    public Node service(ServiceSpec spec) {
        Integer fixed = spec.options().port();
        boolean canBeTold = spec.jar() == null && !spec.command(1).equals(spec.command(2));
        LocalService service = new LocalService(
                spec, fixed == null || canBeTold ? ports.reserve() : Ports.loopback(fixed), host(), namespaces);
        return supervisor.add(spec.name(), spec.probe().orElseGet(() -> Probe.service(null)), service);
    }

    @Override
    public Probes probes() {
        return probes;
    }

    @Override
    public List<NodeProcess> processes() {
        return supervisor.processes();
    }

    @Override
    public ToxiproxyAccess startToxiproxyServer() {
        throw new StackException("The local runtime cannot start Toxiproxy: give the URL of a running server");
    }

    @Override
    public void close() {
        try (ports;
                namespaces;
                probes) {
            supervisor.close(jvm.archives()::awaitDumps, children::close);
        }
    }
}
