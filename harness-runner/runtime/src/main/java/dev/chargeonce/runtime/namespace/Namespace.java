package dev.chargeonce.runtime.namespace;

import static java.util.Objects.requireNonNullElse;

import dev.chargeonce.runtime.node.Ports;
import dev.chargeonce.runtime.node.Waiting;
import dev.chargeonce.runtime.process.Sockets;
import dev.chargeonce.runtime.stack.NetworkRules;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * The network of one instance, inside the helper process. One thread lives in it and makes its sockets. All other
 * threads stay in the machine's network, so the helper can join a socket of each.
 */
final class Namespace {
    private static final int BACKLOG = 1_024;
    private static final int DNS_PORT = 53;

    private final ExecutorService inside = Executors.newSingleThreadExecutor();
    private final NameServer names = new NameServer();
    private final Set<InetSocketAddress> exits = ConcurrentHashMap.newKeySet();
    private final int servingPort;
    private final Path thread;

    private interface Task {
        void run() throws IOException;
    }

    /** {@code files} has what stands in for the machine's own settings of name lookups. */
    Namespace(Path files, int servingPort) throws IOException {
        this.servingPort = servingPort;
        this.thread = inside(() -> {
            Linux.enterNewNamespaces();
            // Through these, the C library could ask a daemon of the machine, which would send the query on.
            for (String file : ResolverFiles.OF_ETC) {
                Linux.cover(Path.of("/etc", file), files.resolve(file));
            }
            Linux.cover(Path.of("/var/run/nscd"), files.resolve(ResolverFiles.EMPTY_FOLDER));
            return Path.of("/proc/thread-self").toRealPath();
        });
        DatagramSocket queries = inside(() -> new DatagramSocket(Ports.loopback(DNS_PORT)));
        forever(() -> names.serve(queries));
    }

    /** The folder in {@code /proc} through which a program joins. */
    Path thread() {
        return thread;
    }

    /** Returns the port of the machine's loopback that leads to the instance's own. */
    int openEntrance() throws IOException {
        ServerSocketChannel entrance = ServerSocketChannel.open().bind(Ports.loopback(0), BACKLOG);
        forward(entrance, () -> inside(SocketChannel::open), Ports.loopback(servingPort));
        return entrance.socket().getLocalPort();
    }

    /** Lets this address lead to a port of the machine's loopback. */
    @SuppressWarnings("AddressSelection") // Only literals are parsed.
    void openExit(String host, int port, int wirePort) throws IOException {
        List<InetAddress> addresses = new ArrayList<>();
        if (host.equals(NetworkRules.LOCALHOST)) {
            addresses.add(Ports.loopback(0).getAddress());
            if (inside(Linux::hasIpv6)) {
                addresses.add(InetAddress.getByName("::1"));
            }
        } else {
            addresses.add(host.matches("[\\d.]+") ? InetAddress.getByName(host) : names.addressOf(host));
        }
        for (InetAddress address : addresses) {
            InetSocketAddress exit = new InetSocketAddress(address, port);
            if (exits.add(exit)) {
                forward(
                        inside(() -> ServerSocketChannel.open().bind(exit, BACKLOG)),
                        SocketChannel::open,
                        Ports.loopback(wirePort));
            }
        }
    }

    /** Tells once of each address that is tried in vain. */
    void watch(Consumer<String> refused) throws IOException {
        PacketTap tap = inside(PacketTap::new);
        Set<String> told = new HashSet<>();
        forever(() -> {
            while (true) {
                Attempt.in(tap.next())
                        .filter(this::isStray)
                        .map(this::describe)
                        .filter(told::add)
                        .ifPresent(refused);
            }
        });
    }

    private boolean isStray(Attempt attempt) {
        InetSocketAddress target = attempt.target();
        if (!target.getAddress().isLoopbackAddress()) {
            return attempt.udp() || !exits.contains(target);
        }
        // Whatever answers on loopback is a link or the instance itself. A client of "localhost" may try IPv6 first.
        return attempt.unanswered()
                && target.getPort() != servingPort
                && (attempt.udp()
                        || !(target.getAddress() instanceof Inet6Address)
                        || !Sockets.listeningPorts(thread).contains(target.getPort()));
    }

    private String describe(Attempt attempt) {
        InetAddress address = attempt.target().getAddress();
        String literal =
                address instanceof Inet6Address ? "[" + address.getHostAddress() + "]" : address.getHostAddress();
        return names.nameOf(address).orElse(literal) + ":" + attempt.target().getPort()
                + (attempt.udp() ? " (UDP)" : "");
    }

    private interface SocketMaker {
        SocketChannel open() throws IOException;
    }

    private static void forward(ServerSocketChannel from, SocketMaker otherSide, InetSocketAddress to) {
        forever(() -> {
            while (true) {
                Passage passage = new Passage(from.accept(), otherSide.open());
                Waiting.inBackground(() -> passage.carry(to));
            }
        });
    }

    /** A network that half works would pass for a fault of the system, so any failure ends the helper. */
    private static void forever(Task task) {
        Waiting.inBackground(() -> {
            try {
                task.run();
            } catch (IOException | RuntimeException e) {
                System.err.println(e);
            } finally {
                Runtime.getRuntime().halt(1);
            }
        });
    }

    private <T> T inside(Callable<T> task) throws IOException {
        try {
            return inside.submit(task).get();
        } catch (ExecutionException e) {
            throw new IOException(requireNonNullElse(e.getCause(), e).getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(e);
        }
    }
}
