package dev.chargeonce.technology;

import dev.chargeonce.api.ClockFollower;
import dev.chargeonce.api.bus.Bus;
import dev.chargeonce.api.stack.Node;
import dev.chargeonce.api.store.Store;
import dev.chargeonce.wire.Protocol;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One server of one stack. All of its parts exist from the start, and connect to it when first used. */
public interface ServerAdapter extends AutoCloseable {
    Node node();

    /** Comes once, after the node's first start. It creates the databases, say. */
    void prepare();

    /** The node was killed and has started again, so the harness's own connections are dead. */
    void reconnect();

    Protocol protocol();

    /** A value for each placeholder of its kind, for a service that has this database and reaches it at this address. */
    Map<String, String> placeholders(InetSocketAddress address, @Nullable String database);

    /** What a person gives a client to connect from this machine. */
    String url(@Nullable String database);

    /** Missing for a server that the probe is in. Any other that has none keeps a run on real time. */
    default Optional<ClockFollower> clock() {
        return Optional.empty();
    }

    default Optional<Store> store() {
        return Optional.empty();
    }

    default Optional<Bus> bus() {
        return Optional.empty();
    }

    /** Drops the harness's own connections. The stack ends the node. */
    @Override
    void close();
}
