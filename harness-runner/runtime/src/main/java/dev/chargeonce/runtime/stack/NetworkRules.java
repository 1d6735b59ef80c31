package dev.chargeonce.runtime.stack;

import dev.chargeonce.runtime.probe.NodeProbe;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that one instance of a service may connect to, besides its own ports.
 *
 * @param links the wire's ports, as the instance reaches them
 * @param routes the fixed addresses that lead to one of those links
 * @param authority gives the certificate, in PEM, of an authority that the instance is to trust; it may block
 */
public record NetworkRules(
        List<InetSocketAddress> links, List<Route> routes, Supplier<Optional<String>> authority, Listener listener) {
    /** As the host of a route, it stands for every loopback address. */
    public static final String LOCALHOST = "localhost";

    private static final String REFUSED = "refused ";

    /** {@code host} is a name in lower case, or an IPv4 address. */
    public record Route(String host, int port, InetSocketAddress link) {}

    /** Has the probe enforce these rules in each JVM of the node, from its first instruction on. */
    public void giveTo(NodeProbe probe, int servingPort, boolean inContainer) {
        StringJoiner words = new StringJoiner(" ")
                .add(String.valueOf(servingPort))
                .add(inContainer ? "container" : "local")
                .add(authority
                        .get()
                        .map(pem -> pem.replaceAll("-----.*|\\s", ""))
                        .orElse("-"));
        links.forEach(link -> words.add(wordsOf(link)));
        routes.forEach(route -> words.add(route.host + ":" + route.port + wordsOf(route.link)));
        probe.setAtStart("network", words);
        probe.onReport(line -> {
            if (line.startsWith(REFUSED)) {
                String[] parts = line.substring(REFUSED.length()).split("\t", 2);
                listener.refused(parts[0], parts[1]);
            }
        });
    }

    private static String wordsOf(InetSocketAddress link) {
        return "," + link.getHostString() + "," + link.getPort();
    }

    /** Is told on any thread. */
    public interface Listener {
        /** The instance tried another address, and nothing was sent there. {@code caller} is a frame of its stack. */
        void refused(String address, @Nullable String caller);

        /** Comes before the instance starts. Its routes will not work, and nothing stops its connections. */
        void onlyWatched(String why);

        /** The instance's routes do not work, and its other connections fail unseen. */
        void closedUnseen(String why);

        /** What carried the instance's connections has failed. */
        void broke(String why);
    }
}
