package dev.chargeonce.deployment;

import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.stack.Instance;
import dev.chargeonce.api.stack.NetworkLink;
import dev.chargeonce.api.stack.TestbedListener;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Looks at the instances' sockets, for what neither the probe nor a namespace can stop: a program on a machine that has no
 * namespaces, and a JVM's native code or child processes. It goes by real time, as the system cannot feel it.
 */
final class SocketWatch implements AutoCloseable {
    private final Map<Instance, NetworkReports> watched = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "socket-watch");
        thread.setDaemon(true);
        return thread;
    });

    private final InetSocketAddress ofTheProbes;

    SocketWatch(TestbedListener listener, InetSocketAddress ofTheProbes) {
        this.ofTheProbes = ofTheProbes;
        var unused = timer.scheduleWithFixedDelay(
                () -> {
                    try {
                        look();
                    } catch (RunFailure e) {
                        listener.fail(e);
                    }
                },
                1,
                1,
                TimeUnit.SECONDS);
    }

    void add(Instance instance, NetworkReports reports) {
        watched.put(instance, reports);
    }

    void look() {
        watched.forEach((instance, reports) -> peersOffTheWire(instance).stream()
                // A second look, as the kernel's table is not read in one piece.
                .filter(peer -> peersOffTheWire(instance).contains(peer))
                .findFirst()
                .ifPresent(reports::connectedTo));
    }

    private List<InetSocketAddress> peersOffTheWire(Instance instance) {
        List<InetSocketAddress> own = Stream.concat(instance.given().stream(), instance.spare().stream())
                .map(NetworkLink::address)
                .toList();
        return instance.node().peers().stream()
                .filter(peer -> !own.contains(peer) && !peer.equals(ofTheProbes))
                .toList();
    }

    @Override
    public void close() {
        timer.shutdown();
    }
}
