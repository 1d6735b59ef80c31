package dev.chargeonce.links;

import dev.chargeonce.links.toxic.ClientChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A listening socket whose connections toxics can pause. */
@SuppressWarnings("FutureReturnValueIgnored") // The outcome is awaited through a future of our own.
final class ListenerChannel extends NioServerSocketChannel {
    @Override
    protected int doReadMessages(List<Object> accepted) throws IOException {
        SocketChannel socket = javaChannel().accept();
        if (socket == null) {
            return 0;
        }
        accepted.add(new ClientChannel(this, socket));
        return 1;
    }

    /** Closes, and returns once the port refuses connections and can be bound again. */
    void release() {
        var released = new CompletableFuture<Boolean>();
        close().addListener(closed -> completeOnceDeregistered(released));
        Waiting.resultOf(released, "Cannot stop listening");
    }

    // The JDK keeps a closed socket listening until its selector next runs.
    private void completeOnceDeregistered(CompletableFuture<Boolean> released) {
        if (javaChannel().isRegistered()) {
            eventLoop().schedule(() -> completeOnceDeregistered(released), 1, TimeUnit.MILLISECONDS);
        } else {
            released.complete(true);
        }
    }
}
