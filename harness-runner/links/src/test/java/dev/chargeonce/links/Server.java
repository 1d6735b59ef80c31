package dev.chargeonce.links;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;

/** A server whose side of each connection the test plays itself. */
final class Server implements AutoCloseable {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    record Connection(Peer client, Peer server) {
        Peer sender(Direction direction) {
            return direction == Direction.UPSTREAM ? client : server;
        }

        Peer receiver(Direction direction) {
            return direction == Direction.UPSTREAM ? server : client;
        }

        void expectWorking() throws IOException {
            client.send("ping");
            server.expect("ping");
            server.send("pong");
            client.expect("pong");
        }
    }

    private final ServerSocket listener;
    private final List<Peer> peers = new ArrayList<>();

    Server() {
        try {
            listener = new ServerSocket(0, 50, LOOPBACK);
            listener.setSoTimeout(Peer.PATIENCE_MILLIS);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static int freePort() throws IOException {
        try (var probe = new Server()) {
            return probe.address().getPort();
        }
    }

    InetSocketAddress address() {
        return new InetSocketAddress(LOOPBACK, listener.getLocalPort());
    }

    Upstream upstream() {
        return Upstream.at(address());
    }

    Connection connect(InetSocketAddress through) throws IOException {
        return new Connection(client(through), accept());
    }

    Peer client(InetSocketAddress through) throws IOException {
        return closedLater(Peer.connect(through));
    }

    Peer accept() throws IOException {
        return closedLater(new Peer(listener.accept()));
    }

    private Peer closedLater(Peer peer) {
        peers.add(peer);
        return peer;
    }

    @Override
    public void close() throws IOException {
        for (Peer peer : peers) {
            peer.close();
        }
        listener.close();
    }
}
