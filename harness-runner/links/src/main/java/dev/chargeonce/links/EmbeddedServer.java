package dev.chargeonce.links;

import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerKeepAliveHandler;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Runs the toxics in this process, and serves the control API over HTTP on loopback. */
final class EmbeddedServer implements FaultServer {
    private static final int BODY_LIMIT_BYTES = 1 << 20;

    // Requests wait for the loop, so they cannot run on it. One thread also keeps the replies in order.
    private final ExecutorService requests =
            Executors.newSingleThreadExecutor(new DefaultThreadFactory("chargeonce-control", true));
    private final Proxies proxies;
    private final ControlClient client;

    EmbeddedServer(Loop loop, InetAddress bindAddress, long seed) {
        proxies = new Proxies(loop, bindAddress, seed);
        var api = new ControlApi(proxies);
        ListenerChannel listener = loop.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), channel -> {
            channel.pipeline()
                    .addLast(new HttpServerCodec())
                    .addLast(new HttpServerKeepAliveHandler())
                    .addLast(new HttpObjectAggregator(BODY_LIMIT_BYTES))
                    .addLast(new ControlHandler(api, requests));
            channel.config().setAutoRead(true);
        });
        client = new ControlClient(URI.create("http://" + NetUtil.toSocketAddressString(listener.localAddress())));
    }

    @Override
    public ControlClient client() {
        return client;
    }

    @Override
    public Opened open(String name, Upstream upstream, Relay relay) {
        return new Opened(proxies.openLink(name, upstream, relay), name);
    }

    @Override
    public void close() {
        requests.shutdownNow();
    }
}
