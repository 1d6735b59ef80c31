package dev.chargeonce.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chargeonce.api.ClockFollower;
import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.stack.Node;
import dev.chargeonce.api.store.Store;
import dev.chargeonce.redis.clock.RedisClock;
import dev.chargeonce.redis.command.CommandTable;
import dev.chargeonce.redis.server.RedisSettings;
import dev.chargeonce.redis.server.RedisSpec;
import dev.chargeonce.redis.store.Connections;
import dev.chargeonce.redis.store.RedisStore;
import dev.chargeonce.redis.store.ServerCommands;
import dev.chargeonce.redis.wire.RedisProtocol;
import dev.chargeonce.runtime.node.Probe;
import dev.chargeonce.technology.ServerAdapter;
import dev.chargeonce.technology.ServerSetup;
import dev.chargeonce.wire.Protocol;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts the parts of one server together. */
final class RedisAdapter implements ServerAdapter {
    private final RedisSettings settings;
    private final Node node;
    private final Connections connections;
    private final Store store;
    private final CommandTable commands = new CommandTable();
    private final RedisClock clock;
    private final Protocol protocol;

    RedisAdapter(ServerSetup setup) {
        ServerDefinition definition = setup.definition();
        settings = RedisSettings.of(definition, ServerSetup.freshPassword());
        Node server = setup.stack().server(RedisSpec.of(definition, settings));
        clock = new RedisClock(
                definition.name(), new Connections(definition.name(), server::address, settings.password()));
        node = clock.watch(server);
        connections = new Connections(definition.name(), node::address, settings.password());
        store = new RedisStore(connections, clock);
        protocol = new RedisProtocol(commands, clock, settings.clientsLogIn() ? null : settings.password());
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public void prepare() {
        commands.learn(ServerCommands.of(connections));
        clock.install();
    }

    @Override
    public void reconnect() {
        connections.drop();
    }

    @Override
    public Protocol protocol() {
        return protocol;
    }

    @Override
    public Map<String, String> placeholders(InetSocketAddress address, @Nullable String database) {
        return Map.of(
                "url", urlOf(address),
                "host", address.getHostString(),
                "port", String.valueOf(address.getPort()),
                "password", settings.password());
    }

    @Override
    public String url(@Nullable String database) {
        return urlOf(node.address());
    }

    /** The user is named, as redis-cli takes an empty name for a name. */
    private String urlOf(InetSocketAddress address) {
        String password = URLEncoder.encode(settings.password(), UTF_8).replace("+", "%20");
        return "redis://default:" + password + "@" + Probe.authority(address);
    }

    @Override
    public Optional<ClockFollower> clock() {
        return Optional.of(clock);
    }

    @Override
    public Optional<Store> store() {
        return Optional.of(store);
    }

    @Override
    public void close() {
        clock.close();
        connections.drop();
    }
}
