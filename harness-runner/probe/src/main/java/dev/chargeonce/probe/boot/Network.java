package dev.chargeonce.probe.boot;

import java.io.FileDescriptor;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Decides where each connection and datagram of this JVM goes. Until the harness closes the network, all go anywhere. */
public final class Network {
    private static final Set<InetSocketAddress> LINKS = ConcurrentHashMap.newKeySet();
    private static final Map<String, InetSocketAddress> ROUTES = new ConcurrentHashMap<>();
    private static final Set<String> REPORTED = ConcurrentHashMap.newKeySet();

    private static volatile boolean closed;
    private static volatile int servingPort;

    private Network() {}

    /**
     * The words are the service's port, "local" or "container", the authority's certificate or "-", and then each
     * link and route as {@code HOST:PORT,LINK_HOST,LINK_PORT}. A link has nothing before the first comma.
     */
    static void close(List<String> words) {
        servingPort = Integer.parseInt(words.get(0));
        if (!words.get(2).equals("-")) {
            Trust.add(words.get(2));
        }
        for (String route : words.subList(3, words.size())) {
            String[] parts = route.split(",", -1);
            Names.leaveToTheSystem(parts[1]);
            InetSocketAddress link = new InetSocketAddress(parts[1], Integer.parseInt(parts[2]));
            LINKS.add(link);
            ROUTES.put(parts[0], link);
        }
        Names.close(words.get(1).equals("container"));
        closed = true;
    }

    /** Where a socket that is about to connect really goes. */
    public static InetSocketAddress route(FileDescriptor socket, InetAddress address, int port) throws IOException {
        InetSocketAddress asked = new InetSocketAddress(address, port);
        // To connect a UDP socket sends nothing, and programs do it to learn their own address.
        if (!closed || LINKS.contains(asked) || OwnSockets.isUdp(socket) || OwnSockets.has(asked, false)) {
            return asked;
        }
        boolean toItself = address.isLoopbackAddress() || address.isAnyLocalAddress();
        if (toItself && (port == servingPort || OwnSockets.hasPort(port))) {
            // It is not listening yet, or it has tried "localhost" in the other family of addresses.
            throw new ConnectException("Connection refused");
        }
        InetSocketAddress link = toItself ? linkOnLoopback(port) : null;
        if (link == null) {
            link = ROUTES.get(
                    (toItself ? "localhost" : hostOf(address)).concat(":").concat(String.valueOf(port)));
        }
        if (link == null) {
            throw refuse(address, ":" + port);
        }
        return link;
    }

    private static @Nullable InetSocketAddress linkOnLoopback(int port) {
        for (InetSocketAddress link : LINKS) {
            if (link.getPort() == port && link.getAddress().isLoopbackAddress()) {
                return link;
            }
        }
        return null;
    }

    /** {@code to} is missing where a later call will have it. */
    public static void sendingDatagram(@Nullable SocketAddress to) throws IOException {
        if (closed && to instanceof InetSocketAddress target && !OwnSockets.has(target, true)) {
            throw refuse(target.getAddress(), ":" + target.getPort() + " (UDP)");
        }
    }

    public static void pinging(InetAddress address) throws IOException {
        if (closed && !OwnSockets.isOfThisMachine(address)) {
            throw refuse(address, " (ping)");
        }
    }

    private static String hostOf(InetAddress address) {
        String name = Names.madeUpFor(address);
        if (name != null) {
            return name;
        }
        return address instanceof Inet6Address ? "[" + address.getHostAddress() + "]" : address.getHostAddress();
    }

    private static ConnectException refuse(InetAddress address, String rest) {
        String target = hostOf(address) + rest;
        if (REPORTED.add(target)) {
            Harness.send("refused " + target + "\t" + Callers.describe());
        }
        return new ConnectException("chargeonce refused " + target + ", which does not lead to its wire");
    }
}
