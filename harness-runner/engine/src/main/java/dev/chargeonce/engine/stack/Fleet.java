package dev.chargeonce.engine.stack;

import static java.util.stream.Collectors.toMap;

import dev.chargeonce.api.bus.Bus;
import dev.chargeonce.api.bus.Consumers;
import dev.chargeonce.api.stack.Instance;
import dev.chargeonce.api.stack.Node;
import dev.chargeonce.api.stack.Testbed;
import dev.chargeonce.history.Event.Killed;
import dev.chargeonce.runfolder.LogFolder;
import dev.chargeonce.runfolder.Recorder;
import dev.chargeonce.system.SystemFile;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The instances of a system's services. */
public final class Fleet {
    private static final Duration POLL = Duration.ofMillis(25);
    /** Consumers of one process join one after another, and each join takes the partitions from the others. */
    private static final Duration STEADY_GROUP = Duration.ofMillis(300);
    /** A service may call itself ready before it starts its consumers. One that only produces costs this wait. */
    private static final Duration LATEST_JOIN = Duration.ofSeconds(2);

    private final SystemFile system;
    private final Testbed testbed;
    private final Servers servers;
    private final Background background;
    private final Recorder recorder;
    private final LogFolder logs;
    private final AtomicInteger comingBack = new AtomicInteger();

    Fleet(
            SystemFile system,
            Testbed testbed,
            Servers servers,
            Background background,
            Recorder recorder,
            LogFolder logs) {
        this.system = system;
        this.testbed = testbed;
        this.servers = servers;
        this.background = background;
        this.recorder = recorder;
        this.logs = logs;
    }

    public List<Instance> all() {
        return testbed.instances();
    }

    public List<Instance> of(String service) {
        return all().stream()
                .filter(instance -> instance.service().equals(service))
                .toList();
    }

    public Instance named(String name) {
        return all().stream()
                .filter(instance -> instance.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Sends SIGKILL to an instance or a server, as a fault. */
    public void kill(Node node) {
        node.kill();
        servers.buses().forEach(Bus::forgetUnacknowledged);
        recorder.record(now -> new Killed(now, node.name()));
        // Only a service is ever started by another thread than its killer's, and that only after an exit of its own.
        if (comingBack.get() == 0) {
            logs.packIfLong(node.name());
        }
    }

    /** A killed consumer sends no goodbye, so the broker would hold its partitions for a long time. */
    public void evict(Instance dead) {
        servers.consumersOf(dead).forEach(Consumers::evict);
    }

    /** Scales down again. It is no fault, so it does not count as a kill. */
    public void retire(Instance extra) {
        testbed.removeInstance(extra);
        extra.node().kill();
        evict(extra);
    }

    /** Whether each instance runs, and none is being brought back after an exit of its own. */
    public boolean allAreUp() {
        return comingBack.get() == 0
                && all().stream().allMatch(instance -> instance.node().running());
    }

    void bringBackInBackground(Runnable start) {
        comingBack.incrementAndGet();
        var unused = background.run(() -> {
            start.run();
            comingBack.decrementAndGet();
        });
    }

    /** A new group may skip what was produced before it had its partitions. A consumer of no topic never gets any. */
    void awaitConsumers() {
        background.until(
                POLL,
                LATEST_JOIN,
                () -> all().stream()
                        .flatMap(instance -> servers.consumersOf(instance).stream())
                        .noneMatch(consumers -> consumers.groups().isEmpty()));
        background.until(
                POLL,
                system.timers().settles(),
                () -> system.services().stream()
                        .allMatch(service -> of(service.name()).stream().anyMatch(this::isListening)));
    }

    private boolean isListening(Instance instance) {
        return servers.consumersOf(instance).stream().allMatch(consumers -> consumers.areListeningFor(STEADY_GROUP));
    }

    /** One forgotten variable must not send test orders to a real system. */
    public void requireNoWayAroundTheWire() {
        testbed.lookAtSockets();
        background.await(List.of());
    }

    public Map<String, Long> logBytes() {
        return all().stream().collect(toMap(Instance::name, instance -> logs.length(instance.name())));
    }

    public Map<String, Long> residentBytes() {
        Map<String, Long> bytes = new TreeMap<>();
        all().forEach(instance -> instance.node().residentBytes().ifPresent(size -> bytes.put(instance.name(), size)));
        return bytes;
    }
}
