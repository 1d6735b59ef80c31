package dev.chargeonce.links;

import dev.chargeonce.api.ClockFollower;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Opens links, and closes them all at the end. Every method here and in {@link LinkFaults} blocks, so none may be called
 * from a relay.
 */
public final class Links implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]*");

    private final Loop loop;
    private final FaultServer server;
    private final LinkFaults faults;
    private final Set<String> names = new HashSet<>();
    private boolean closed;

    private Links(Loop loop, FaultServer server) {
        this.loop = loop;
        this.server = server;
        this.faults = new LinkFaults(server.client());
    }

    /** Links that run their own toxics. The control API is served on a free port of loopback. */
    public static Links embedded(InetAddress bindAddress) {
        return embedded(bindAddress, 0);
    }

    /** As {@link #embedded(InetAddress)}, with the seed of the draws for toxicity, jitter and slice sizes. */
    public static Links embedded(InetAddress bindAddress, long seed) {
        return start(loop -> new EmbeddedServer(loop, bindAddress, seed));
    }

    /**
     * Links with a real Toxiproxy server in their path.
     *
     * @throws LinkException if the server does not answer
     */
    public static Links through(ToxiproxyServer server, InetAddress bindAddress) {
        return start(loop -> {
            loop.clock().keepRealTime("a Toxiproxy server has timers of its own");
            return new ExternalServer(loop, bindAddress, server);
        });
    }

    private static Links start(Function<Loop, FaultServer> server) {
        var loop = new Loop();
        try {
            return new Links(loop, server.apply(loop));
        } catch (RuntimeException e) {
            loop.close();
            throw e;
        }
    }

    /** Opens a link that faults can reach by its name, on a free port of the bind address. */
    public synchronized Link open(String name, Upstream upstream, Relay relay) {
        requireOpen();
        // toxiproxy-java puts the name into a URL as it stands.
        if (!NAME.matcher(name).matches()) {
            throw new LinkException("A link's name takes letters, digits, '.', '_' and '-', unlike '" + name + "'");
        }
        if (names.contains(name)) {
            throw new LinkException("There is already a link named " + name);
        }
        Opened opened = server.open(name, upstream, relay);
        names.add(name);
        faults.register(name, opened.proxyName());
        return opened.link();
    }

    /** Opens a link for the harness's own clients: on loopback, and out of the reach of link faults. */
    public synchronized Link openPrivate(String name, Upstream upstream, Relay relay) {
        requireOpen();
        var port = new Port(name, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), upstream, relay, loop, 0);
        port.setEnabled(true);
        return port;
    }

    public ClockFollower clock() {
        return loop.clock();
    }

    public LinkFaults faults() {
        return faults;
    }

    /** Where Toxiproxy's clients can reach the links. */
    public URI controlUrl() {
        return server.client().url();
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        faults.retire();
        try (loop) {
            server.close();
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new LinkException("The links are closed");
        }
    }
}
