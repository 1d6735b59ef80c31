package dev.chargeonce.runtime.probe;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The probe as one node has it, over all its lives. */
public final class NodeProbe {
    /** Netty's native transports would wait and connect where the probe cannot see. */
    private static final List<String> ONLY_THE_JDKS_SOCKETS = List.of(
            "-Dio.netty.transport.noNative=true",
            "-Dio.grpc.netty.shaded.io.netty.transport.noNative=true",
            "-Dio.grpc.netty.shaded.io.grpc.netty.shaded.io.netty.transport.noNative=true");

    /** Compiled code would otherwise read the machine's time, past the methods that the probe has replaced. */
    private static final List<String> NO_INTRINSIC_TIME = List.of(
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:DisableIntrinsic=_currentTimeMillis,_nanoTime",
            "-XX:-CheckIntrinsics");

    private final String token = UUID.randomUUID().toString();
    private final Supplier<InetSocketAddress> harness;
    private final Set<ProbeConnection> connections = new CopyOnWriteArraySet<>();
    private final Map<String, String> settings = new LinkedHashMap<>();
    private volatile Consumer<String> reports = line -> {};
    private volatile boolean wanted;
    private volatile boolean offered;
    private volatile boolean hasConnected;

    NodeProbe(Supplier<InetSocketAddress> harness, boolean wanted) {
        this.harness = harness;
        this.wanted = wanted;
    }

    public boolean isWanted() {
        return wanted;
    }

    /**
     * The options that put the probe into a JVM, or none if it is not wanted.
     *
     * @param folder where that JVM finds the {@link ProbeJars}
     * @param isPatched whether all of its classes are patched already
     */
    public List<String> jvmOptions(String folder, boolean isPatched) {
        if (!wanted) {
            return List.of();
        }
        offered = true;
        InetSocketAddress address = harness.get();
        List<String> options = new ArrayList<>(ONLY_THE_JDKS_SOCKETS);
        options.addAll(NO_INTRINSIC_TIME);
        options.add("-javaagent:" + ProbeJars.agentIn(folder) + "="
                + String.join(
                        ",",
                        address.getHostString(),
                        String.valueOf(address.getPort()),
                        token,
                        isPatched ? "patched" : "unpatched"));
        return options;
    }

    /** For a node that exited as it started. Its JVM may be too old for the probe, or have no support for agents. */
    public boolean giveUpIfItNeverConnected() {
        boolean givesUp = wanted && offered && !hasConnected;
        wanted &= !givesUp;
        return givesUp;
    }

    public boolean hasConnected() {
        return hasConnected;
    }

    public Set<ProbeConnection> connections() {
        return connections;
    }

    /** Each JVM of this node gets this request before its program starts. A later one of the same name replaces it. */
    public synchronized void setAtStart(String request, Object argument) {
        settings.put(request, String.valueOf(argument));
    }

    /** Gets each line that a probe sends by itself. */
    public void onReport(Consumer<String> listener) {
        reports = listener;
    }

    /** Returns once the JVMs that are up have this skew, or a second has shown them to be paused. */
    public void skewWallClock(Duration skew) {
        set("skew", skew.toNanos());
    }

    public void recordCallSites(boolean on) {
        set("locate", on);
    }

    /**
     * The node's own frames behind its last write from this port, or else behind the last such message that it handed to a
     * client.
     */
    public CompletableFuture<List<String>> callSite(int localPort, String message) {
        return connections.stream()
                .map(connection -> askBriefly(connection, "site", localPort, message))
                .reduce(completedFuture(""), (one, other) -> one.thenCombine(other, (a, b) -> a.isEmpty() ? b : a))
                .thenApply(frames -> List.of(frames.split("\t", -1)));
    }

    private void set(String request, Object argument) {
        setAtStart(request, argument);
        connections.forEach(
                connection -> askBriefly(connection, request, argument).join());
    }

    private static CompletableFuture<String> askBriefly(
            ProbeConnection connection, String request, Object... arguments) {
        return connection.ask(request, arguments).exceptionally(dead -> "").completeOnTimeout("", 1, TimeUnit.SECONDS);
    }

    String token() {
        return token;
    }

    synchronized void welcome(ProbeConnection connection, Duration skipped) {
        hasConnected = true;
        connection.tell("begin", skipped.toNanos());
        settings.forEach(connection::tell);
        connection.write("start");
        connections.add(connection);
    }

    void report(String line) {
        reports.accept(line);
    }
}
