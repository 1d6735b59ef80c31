package dev.chargeonce.links;

import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Where a link leads. */
@FunctionalInterface
public interface Upstream {
    /**
     * Asked for each connection, on the event loop, so it must not block. The client waits while the answer is
     * incomplete, and is closed if the answer or the connection to it fails.
     */
    CompletionStage<InetSocketAddress> resolve();

    static Upstream at(InetSocketAddress address) {
        return () -> CompletableFuture.completedFuture(address);
    }
}
