package dev.chargeonce.runtime.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;

/** The port that the probes of one stack connect to. A connection counts only if it begins with a node's token. */
public final class Probes implements AutoCloseable {
    /** Threads of this name only keep time, here and in each JVM that has the probe, so they are no sign of work. */
    public static final String THREAD = "chargeonce-time";

    private static final int TOKEN_LIMIT_MS = 60_000;

    private final ServerSocket listener;
    private final IntFunction<InetSocketAddress> seenByNodes;
    private final boolean wanted = !"false".equalsIgnoreCase(System.getProperty("chargeonce.probe"));
    private final Map<String, NodeProbe> byNode = new ConcurrentHashMap<>();
    private volatile Supplier<Duration> skipped = () -> Duration.ZERO;

    public Probes(InetAddress address, IntFunction<InetSocketAddress> seenByNodes) throws IOException {
        this.listener = new ServerSocket(0, 0, address);
        this.seenByNodes = seenByNodes;
        startThread(this::accept);
    }

    public NodeProbe of(String node) {
        return byNode.computeIfAbsent(
                node, any -> new NodeProbe(() -> seenByNodes.apply(listener.getLocalPort()), wanted));
    }

    public InetSocketAddress address() {
        return new InetSocketAddress(listener.getInetAddress(), listener.getLocalPort());
    }

    /** A JVM starts this far ahead of the machine. */
    public void startJvmsAt(Supplier<Duration> skippedSoFar) {
        skipped = skippedSoFar;
    }

    public static void startThread(Runnable task) {
        Thread thread = new Thread(task, THREAD);
        thread.setDaemon(true);
        thread.start();
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = listener.accept();
                startThread(() -> serve(socket));
            }
        } catch (IOException closed) {
            // The stack has ended.
        }
    }

    private void serve(Socket socket) {
        ProbeConnection connection = new ProbeConnection(socket);
        try {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(TOKEN_LIMIT_MS);
            BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            String token = in.readLine();
            socket.setSoTimeout(0);
            for (NodeProbe node : byNode.values()) {
                if (node.token().equals(token)) {
                    node.welcome(connection, skipped.get());
                    connection.listen(in, node::report);
                }
            }
        } catch (IOException killed) {
            // A JVM that is killed resets its connection.
        } finally {
            byNode.values().forEach(node -> node.connections().remove(connection));
            connection.close();
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(listener);
    }
}
