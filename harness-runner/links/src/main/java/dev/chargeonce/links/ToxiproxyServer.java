package dev.chargeonce.links;

import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A real Toxiproxy server, and how it and the harness reach each other.
 *
 * @param controlUrl its control API
 * @param routeToHarness turns an address on which the harness listens into the one that the server must connect to. For
 *     a server in a container, that is an unresolved address with the host's name as the container knows it
 * @param ports the ports that the server may listen on, each with the address at which the harness reaches it. If empty,
 *     the server picks free ports, and the harness reaches them at the host of the control URL
 * @param listenHost the host on which the server listens at the listed ports
 */
public record ToxiproxyServer(
        URI controlUrl,
        UnaryOperator<InetSocketAddress> routeToHarness,
        Map<Integer, InetSocketAddress> ports,
        String listenHost) {

    public ToxiproxyServer {
        boolean http = "http".equals(controlUrl.getScheme()) || "https".equals(controlUrl.getScheme());
        if (!http
                || controlUrl.getHost() == null
                || controlUrl.getPort() < 0
                || controlUrl.getPath().length() > 1) {
            throw new LinkException("A Toxiproxy URL looks like http://127.0.0.1:8474, unlike '" + controlUrl + "'");
        }
        ports = Map.copyOf(ports);
    }

    /** A server in a container, which must listen on all of the container's addresses for its ports to be mapped. */
    public ToxiproxyServer(
            URI controlUrl, UnaryOperator<InetSocketAddress> routeToHarness, Map<Integer, InetSocketAddress> ports) {
        this(controlUrl, routeToHarness, ports, "0.0.0.0");
    }

    /** A server that reaches the harness's bind address as it is, and whose every port the harness can reach. */
    public static ToxiproxyServer at(URI controlUrl) {
        return new ToxiproxyServer(controlUrl, UnaryOperator.identity(), Map.of());
    }
}
