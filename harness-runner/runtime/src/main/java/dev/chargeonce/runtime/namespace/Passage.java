package dev.chargeonce.runtime.namespace;

import dev.chargeonce.runtime.node.Waiting;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Carries one connection between a namespace and the machine. A half-close stays one, and so does a reset. */
final class Passage {
    private static final int BUFFER_BYTES = 16_384;

    private final SocketChannel client;
    private final SocketChannel server;
    private final AtomicInteger openDirections = new AtomicInteger(2);

    Passage(SocketChannel client, SocketChannel server) {
        this.client = client;
        this.server = server;
    }

    /** Connects the server's end, and returns when the client has no more to say. */
    void carry(InetSocketAddress to) {
        try {
            client.setOption(StandardSocketOptions.TCP_NODELAY, true);
            server.setOption(StandardSocketOptions.TCP_NODELAY, true).connect(to);
        } catch (IOException refused) {
            close(true);
            return;
        }
        Waiting.inBackground(() -> copy(server, client));
        copy(client, server);
    }

    private void copy(SocketChannel from, SocketChannel to) {
        ByteBuffer bytes = ByteBuffer.allocate(BUFFER_BYTES);
        try {
            boolean more = true;
            while (more) {
                more = pass(from.read(bytes.clear()) >= 0 ? bytes.flip() : null, to);
            }
            if (openDirections.decrementAndGet() == 0) {
                close(false);
            }
        } catch (IOException wasReset) {
            close(true);
        }
    }

    /** A failure ends only this direction, as the peer's last words may still be on their way in the other. */
    private static boolean pass(@Nullable ByteBuffer bytes, SocketChannel to) {
        try {
            if (bytes == null) {
                to.shutdownOutput();
                return false;
            }
            to.write(bytes);
            return true;
        } catch (IOException peerHasGone) {
            return false;
        }
    }

    private void close(boolean withReset) {
        for (SocketChannel end : List.of(client, server)) {
            try (end) {
                end.setOption(StandardSocketOptions.SO_LINGER, withReset ? 0 : -1);
            } catch (IOException alreadyClosed) {
                // The other direction came first.
            }
        }
    }
}
