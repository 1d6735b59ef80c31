package dev.chargeonce.deploy;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.fault.Fault.LinkTrouble.Peer;
import dev.chargeonce.links.Link;
import dev.chargeonce.system.Address;
import dev.chargeonce.system.GatewayUse;
import dev.chargeonce.system.Service;
import dev.chargeonce.system.SystemFile;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** The instances of a system's services. */
public final class Fleet {
    private static final Duration POLL = Duration.ofMillis(25);
    private static final Duration LOOK_INTERVAL = Duration.ofSeconds(1);

    /** Consumers of one process join one after another, and each join takes the partitions from the others. */
    private static final Duration STEADY_GROUP = Duration.ofMillis(300);

    /** A service may call itself ready before it starts its consumers. One that only produces costs this wait. */
    private static final Duration LATEST_JOIN = Duration.ofSeconds(2);

    private final SystemFile system;
    private final Background background;
    private final List<Instance> instances = new CopyOnWriteArrayList<>();
    private final Map<Instance, Link> webhookLinks = new ConcurrentHashMap<>();
    private final Map<String, Integer> instancesMade = new HashMap<>();
    private final AtomicInteger turn = new AtomicInteger();

    Fleet(SystemFile system, Background background) {
        this.system = system;
        this.background = background;
    }

    synchronized Instance add(Service service, Wiring wiring) {
        Instance instance = wiring.instance(service, instancesMade.merge(service.name(), 1, Integer::sum));
        if (system.gateway()
                .map(GatewayUse::webhook)
                .filter(webhook -> webhook.service().equals(service.name()))
                .isPresent()) {
            webhookLinks.put(instance, wiring.webhookLink(instance));
        }
        instances.add(instance);
        return instance;
    }

    void remove(Instance instance) {
        instances.remove(instance);
    }

    public List<Instance> all() {
        return List.copyOf(instances);
    }

    public List<Instance> of(String service) {
        return instances.stream()
                .filter(instance -> instance.service().name().equals(service))
                .toList();
    }

    public Instance named(String name) {
        return instances.stream()
                .filter(instance -> instance.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** The running instances take turns, as behind a load balancer. */
    Instance anyOf(String service) {
        List<Instance> all = of(service);
        List<Instance> running =
                all.stream().filter(instance -> instance.node().running()).toList();
        return running.isEmpty() ? all.get(0) : running.get(Math.floorMod(turn.getAndIncrement(), running.size()));
    }

    InetSocketAddress entranceOf(String service) {
        return requireNonNull(anyOf(service).links().get(Peer.HTTP)).address();
    }

    URI webhookUrl(Address webhook) {
        return Wiring.url(requireNonNull(webhookLinks.get(anyOf(webhook.service())))
                        .address())
                .resolve(webhook.path());
    }

    /** A new group may skip what was produced before it had its partitions. A consumer of no topic never gets any. */
    void awaitConsumers() {
        background.until(
                POLL,
                LATEST_JOIN,
                () -> instances.stream()
                        .noneMatch(instance -> instance.service().usesBroker()
                                && instance.members().groups().isEmpty()));
        background.until(
                POLL,
                system.timers().settles(),
                () -> system.services().stream()
                        .filter(Service::usesBroker)
                        .allMatch(service -> of(service.name()).stream()
                                .anyMatch(instance -> instance.members().areListeningFor(STEADY_GROUP))));
    }

    public void requireNoWayAroundTheWire() {
        instances.forEach(Instance::requireNoWayAroundTheWire);
    }

    void watchConnections() {
        var unused = background.run(() -> background.until(LOOK_INTERVAL, Duration.ofDays(2), () -> {
            requireNoWayAroundTheWire();
            return false;
        }));
    }

    public Map<String, Long> residentBytes() {
        Map<String, Long> bytes = new TreeMap<>();
        instances.forEach(
                instance -> instance.node().residentBytes().ifPresent(size -> bytes.put(instance.name(), size)));
        return bytes;
    }
}
