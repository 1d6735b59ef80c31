package dev.chargeonce.links;

import dev.chargeonce.links.toxic.ClientChannel;
import dev.chargeonce.links.toxic.ToxicHandler;
import dev.chargeonce.links.toxic.ToxicSpec;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import java.net.InetSocketAddress;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A listening port, its open connections and its toxics: what Toxiproxy calls a proxy. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in a closed channel, which is handled.
final class Port implements Link {
    private static final Logger LOG = LoggerFactory.getLogger(Port.class);

    private final String name;
    private final Loop loop;
    private final Relay relay;
    private final AtomicLong bytesFromClients = new AtomicLong();

    // Only the loop touches these two.
    private final SplittableRandom random;
    private final Set<ToxicHandler> connections = new LinkedHashSet<>();

    private volatile InetSocketAddress address;
    private volatile Upstream upstream;
    private volatile List<ToxicSpec> toxics = List.of();
    private volatile @Nullable InetSocketAddress lastServer;
    private volatile @Nullable ListenerChannel listener;

    Port(String name, InetSocketAddress address, Upstream upstream, Relay relay, Loop loop, long seed) {
        this.name = name;
        this.address = address;
        this.upstream = upstream;
        this.relay = relay;
        this.loop = loop;
        this.random = new SplittableRandom(seed ^ name.hashCode());
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public InetSocketAddress address() {
        return address;
    }

    @Override
    public long bytesFromClients() {
        return bytesFromClients.get();
    }

    Optional<InetSocketAddress> lastServer() {
        return Optional.ofNullable(lastServer);
    }

    List<ToxicSpec> toxics() {
        return toxics;
    }

    /** Applies to the open connections before it returns. */
    void setToxics(List<ToxicSpec> wanted) {
        loop.run(() -> {
            toxics = List.copyOf(wanted);
            List.copyOf(connections).forEach(connection -> connection.apply(toxics));
        });
    }

    boolean enabled() {
        return listener != null;
    }

    /** A disabled port closes its clients and refuses new ones. */
    synchronized void setEnabled(boolean enabled) {
        ListenerChannel current = listener;
        if (enabled && current == null) {
            ListenerChannel bound = loop.listen(address, this::accept);
            address = new InetSocketAddress(
                    address.getAddress(), bound.localAddress().getPort());
            listener = bound;
        } else if (!enabled && current != null) {
            listener = null;
            current.release();
            loop.run(() -> List.copyOf(connections).forEach(ToxicHandler::abort));
        }
    }

    /** Leaves the port disabled. */
    synchronized void move(InetSocketAddress newAddress, Upstream newUpstream) {
        setEnabled(false);
        address = newAddress;
        upstream = newUpstream;
    }

    private void accept(ClientChannel client) {
        var connection = new ToxicHandler(client, random.split(), loop.clock(), bytesFromClients);
        client.pipeline().addFirst(connection);
        connections.add(connection);
        client.closeFuture().addListener(closed -> connections.remove(connection));
        connection.apply(toxics);
        upstream.resolve()
                .thenAcceptAsync(server -> connect(client, connection, server), client.eventLoop())
                .exceptionally(failure -> {
                    LOG.debug("{} has no server", name, failure);
                    connection.abort();
                    return null;
                });
    }

    private void connect(Channel client, ToxicHandler connection, InetSocketAddress serverAddress) {
        lastServer = serverAddress;
        if (!client.isActive()) {
            return;
        }
        ChannelFuture connecting = loop.connect(serverAddress);
        connecting.addListener(connected -> {
            Channel server = connecting.channel();
            if (!connected.isSuccess()) {
                LOG.debug("{} cannot reach {}", name, serverAddress, connected.cause());
            }
            if (!connected.isSuccess() || !client.isActive() || !join(client, server)) {
                connection.abort();
                server.close();
            }
        });
    }

    private boolean join(Channel client, Channel server) {
        try {
            relay.join(client, server);
            return true;
        } catch (RuntimeException e) {
            LOG.error("The relay of {} failed", name, e);
            return false;
        }
    }
}
