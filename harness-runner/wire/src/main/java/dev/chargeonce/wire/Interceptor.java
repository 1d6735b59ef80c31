package dev.chargeonce.wire;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Set;
import java.util.concurrent.CompletionStage;

/** Watches one link. It is called on the link's event loop, and must not block. */
public interface Interceptor {

    Interception intercept(Exchange exchange);

    /** A transaction that has not yet written is about to look at these tables. It waits for the returned stage. */
    default CompletionStage<?> looking(Set<String> tables, Set<String> ids) {
        return completedFuture(true);
    }

    /** A connection was closed because its bytes made no sense, so steps may have gone unseen. */
    void unreadable(String reason);
}
