package dev.chargeonce.links;

import eu.rekawek.toxiproxy.Proxy;
import eu.rekawek.toxiproxy.ToxiproxyClient;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts a real Toxiproxy in each link: client, outer port, Toxiproxy, inner port with the relay, server. */
final class ExternalServer implements FaultServer {
    private static final Logger LOG = LoggerFactory.getLogger(ExternalServer.class);

    // Not seeded: two harnesses with one seed may share a server.
    private final String prefix = "chargeonce-" + UUID.randomUUID().toString().substring(0, 8) + "-";
    private final List<Proxy> proxies = new ArrayList<>();
    private final Loop loop;
    private final InetAddress bindAddress;
    private final ToxiproxyServer server;
    private final ControlClient client;

    ExternalServer(Loop loop, InetAddress bindAddress, ToxiproxyServer server) {
        this.loop = loop;
        this.bindAddress = bindAddress;
        this.server = server;
        this.client = new ControlClient(server.controlUrl());
        client.call("list its proxies", ToxiproxyClient::getProxies);
    }

    @Override
    public ControlClient client() {
        return client;
    }

    @Override
    public Opened open(String name, Upstream upstream, Relay relay) {
        Port inner = listen(name, upstream, relay);
        try {
            String target =
                    NetUtil.toSocketAddressString(server.routeToHarness().apply(inner.address()));
            InetSocketAddress entrance = client.call(
                    "create a proxy for " + name,
                    toxiproxy -> server.ports().isEmpty()
                            ? createOnAnyPort(toxiproxy, prefix + name, target)
                            : createOnListedPort(toxiproxy, prefix + name, target));
            return new Opened(listen(name, Upstream.at(entrance), Relay.PLAIN), prefix + name);
        } catch (RuntimeException e) {
            inner.setEnabled(false);
            throw e;
        }
    }

    private Port listen(String name, Upstream upstream, Relay relay) {
        var port = new Port(name, new InetSocketAddress(bindAddress, 0), upstream, relay, loop, 0);
        port.setEnabled(true);
        return port;
    }

    private InetSocketAddress createOnAnyPort(ToxiproxyClient toxiproxy, String name, String target)
            throws IOException {
        InetAddress host = InetAddress.getByName(server.controlUrl().getHost());
        boolean local = host.isLoopbackAddress() || NetworkInterface.getByInetAddress(host) != null;
        if (!local && target.startsWith("127.")) {
            throw new IOException("it runs on another machine, and cannot reach the harness at " + target);
        }
        // Behind a forwarded address the server does not own the address at which we reach it.
        String listen = local ? NetUtil.toSocketAddressString(host.getHostAddress(), 0) : "0.0.0.0:0";
        Proxy proxy = toxiproxy.createProxy(name, listen, target);
        proxies.add(proxy);
        return new InetSocketAddress(host, HostAndPort.parse(proxy.getListen()).getPort());
    }

    private InetSocketAddress createOnListedPort(ToxiproxyClient toxiproxy, String name, String target)
            throws IOException {
        var free = new TreeMap<>(server.ports());
        // A disabled proxy has let go of its port, but will want it back.
        toxiproxy
                .getProxies()
                .forEach(other ->
                        free.keySet().removeIf(port -> other.getListen().endsWith(":" + port)));
        String refusal = "all are taken";
        for (var port : free.entrySet()) {
            try {
                proxies.add(toxiproxy.createProxy(name, server.listenHost() + ":" + port.getKey(), target));
                return port.getValue();
            } catch (IOException e) {
                refusal = String.valueOf(e.getMessage());
            }
        }
        throw new IOException("none of its " + server.ports().size() + " ports can be used: " + refusal);
    }

    @Override
    public void close() {
        try {
            client.call("delete the harness's proxies", toxiproxy -> {
                for (Proxy proxy : proxies) {
                    ControlClient.deleteIfPresent(proxy::delete);
                }
                return proxies;
            });
        } catch (LinkException e) {
            // The run's verdict stands, whatever became of the server afterwards.
            LOG.warn("{}. Their names start with {}", e.getMessage(), prefix);
        }
    }
}
