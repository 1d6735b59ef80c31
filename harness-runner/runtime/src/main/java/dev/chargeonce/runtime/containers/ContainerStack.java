package dev.chargeonce.runtime.containers;

import dev.chargeonce.api.stack.Node;
import dev.chargeonce.runtime.cache.Cache;
import dev.chargeonce.runtime.jvm.ClassArchives;
import dev.chargeonce.runtime.node.NodeProcess;
import dev.chargeonce.runtime.node.Ports;
import dev.chargeonce.runtime.node.Probe;
import dev.chargeonce.runtime.node.StackException;
import dev.chargeonce.runtime.node.StackSettings;
import dev.chargeonce.runtime.node.Supervisor;
import dev.chargeonce.runtime.probe.Probes;
import dev.chargeonce.runtime.stack.ServerSpec;
import dev.chargeonce.runtime.stack.ServiceSpec;
import dev.chargeonce.runtime.stack.Stack;
import dev.chargeonce.runtime.stack.ToxiproxyAccess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A stack of containers on the user's Docker engine. */
public final class ContainerStack implements Stack {
    private static final int FIRST_PROXY_PORT = 8666;
    private static final int PROXY_PORTS = 64;

    private final Ports ports = new Ports();
    private final InetSocketAddress refusing = ports.reserve();
    private final Engine engine;
    private final Supervisor supervisor;
    private final Probes probes;
    private final ClassArchives archives;
    private final Topology topology;
    private final Consumer<Container> wireCheck;
    private final Servers servers;
    private final Services services;

    private ContainerStack(StackSettings settings, boolean alwaysForward) throws IOException {
        Cache cache = Cache.ofUser();
        archives = new ClassArchives(cache);
        engine = new Engine();
        supervisor = new Supervisor(settings, engine::close);
        try {
            Optional<Topology> direct = alwaysForward ? Optional.empty() : DirectTopology.create(engine);
            topology = direct.isPresent() ? direct.get() : new ForwardedTopology(engine, ports);
            probes = new Probes(topology.wireAddress(), topology::seenByServices);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
        wireCheck = topology instanceof DirectTopology ? new WireCheck(topology.wireAddress()) : any -> {};
        servers = new Servers(engine, topology, probes);
        services = new Services(engine, topology, cache, archives, probes);
    }

    public static Stack open(StackSettings settings) {
        return open(settings, Boolean.parseBoolean(System.getenv("CHARGEONCE_FORWARD")));
    }

    /** With {@code alwaysForward}, takes Docker Desktop's path on any engine. */
    public static Stack open(StackSettings settings, boolean alwaysForward) {
        try {
            return new ContainerStack(settings, alwaysForward);
        } catch (IOException e) {
            throw new StackException("Could not open the containers runtime: " + e + Engine.WITHOUT_DOCKER, e);
        }
    }

    @Override
    public InetAddress wireAddress() {
        return topology.wireAddress();
    }

    @Override
    public InetSocketAddress seenByServices(int wirePort) {
        return topology.seenByServices(wirePort);
    }

    @Override
    public String serviceBindHost() {
        return "0.0.0.0";
    }

    @Override
    public Node server(ServerSpec spec) {
        return add(spec.name(), spec.probe(), () -> servers.server(spec.name(), spec.image()));
    }

    @Override
    public Node service(ServiceSpec spec) {
        return supervisor.add(
                spec.name(),
                spec.probe().orElseGet(topology::accepting),
                new ContainerLauncher(refusing, services.recipe(spec), wireCheck, () -> services.becameReady(spec)));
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
        List<Integer> listening = new ArrayList<>(List.of(Servers.TOXIPROXY_CONTROL_PORT));
        IntStream.range(FIRST_PROXY_PORT, FIRST_PROXY_PORT + PROXY_PORTS).forEach(listening::add);
        Topology.Place place = topology.forServer(listening);
        Node node = add("toxiproxy", Probe.service("/version"), () -> servers.toxiproxy(place));
        node.start();
        Map<Integer, InetSocketAddress> proxyPorts = new HashMap<>(place.addresses());
        proxyPorts.remove(Servers.TOXIPROXY_CONTROL_PORT);
        return new ToxiproxyAccess(
                URI.create("http://" + Probe.authority(node.address())),
                bound -> InetSocketAddress.createUnresolved(topology.wireHostForServers(), bound.getPort()),
                Map.copyOf(proxyPorts));
    }

    private Node add(String name, Probe probe, ContainerLauncher.Recipe recipe) {
        return supervisor.add(name, probe, new ContainerLauncher(refusing, recipe, wireCheck, () -> {}));
    }

    @Override
    public void close() {
        try (ports;
                probes) {
            supervisor.close(archives::awaitDumps, engine::close);
        }
    }
}
