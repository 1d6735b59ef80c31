package dev.chargeonce.runtime.node;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** One life of a node, from its launch to its exit. */
public interface Incarnation {
    InetSocketAddress address();

    /** Completes with the exit status, once all output is in the log. */
    CompletableFuture<Integer> exit();

    /** Called when the node first answers. */
    default void becameReady() {}

    /** After its exit: if a JVM crashed that used a class-data archive, gives that archive up and returns true. */
    default boolean dropArchiveIfCrashed() {
        return false;
    }

    /** That of its first process, if this JVM can see it. */
    default OptionalLong processId() {
        return OptionalLong.empty();
    }

    default OptionalLong residentBytes() {
        return OptionalLong.empty();
    }

    default Set<InetSocketAddress> peers() {
        return Set.of();
    }

    /** Returns once nothing of this life is left, even if it had already exited. */
    void kill() throws IOException;

    void pause() throws IOException;

    void resume() throws IOException;
}
