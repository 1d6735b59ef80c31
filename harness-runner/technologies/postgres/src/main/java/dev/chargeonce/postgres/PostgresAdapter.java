package dev.chargeonce.postgres;

import static java.util.Objects.requireNonNullElse;

import dev.chargeonce.api.ClockFollower;
import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.stack.Node;
import dev.chargeonce.api.store.Store;
import dev.chargeonce.postgres.clock.PostgresClock;
import dev.chargeonce.postgres.server.Login;
import dev.chargeonce.postgres.server.PostgresServer;
import dev.chargeonce.postgres.store.PostgresJdbc;
import dev.chargeonce.postgres.store.PostgresStore;
import dev.chargeonce.postgres.wire.PostgresProtocol;
import dev.chargeonce.technology.ServerAdapter;
import dev.chargeonce.technology.ServerSetup;
import dev.chargeonce.wire.Protocol;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One PostgreSQL server of one stack. */
final class PostgresAdapter implements ServerAdapter {
    private static final String ADD_LOGIN =
            "set password_encryption = md5; create role \"%s\" superuser login password '%s'";

    private final ServerSetup setup;
    private final Login login;
    private final Node node;
    private final PostgresStore store;
    private final PostgresClock clock;
    private final Protocol protocol;

    PostgresAdapter(ServerSetup setup) {
        this.setup = setup;
        login = new Login(setup.passwordOf(Login.USER));
        ServerDefinition definition = setup.definition();
        Node server = setup.stack().server(PostgresServer.spec(definition, login));
        clock = new PostgresClock(definition.name(), new PostgresJdbc(server::address, login));
        node = clock.watch(server);
        store = new PostgresStore(definition, node::address, login, clock::readAndRewrite);
        protocol =
                new PostgresProtocol(database -> setup.knownDatabases().writesIn(definition.name(), database), clock);
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public void prepare() {
        clock.install();
        store.createDatabases();
        setup.addLogins(store, Login.USER, ADD_LOGIN);
    }

    @Override
    public void reconnect() {
        store.close();
    }

    @Override
    public Protocol protocol() {
        return protocol;
    }

    @Override
    public Map<String, String> placeholders(InetSocketAddress address, @Nullable String database) {
        String name = requireNonNullElse(database, Login.MAINTENANCE_DATABASE);
        return Map.of(
                "jdbcUrl", Login.jdbcUrl(address, name),
                "url", login.url(address, name),
                "host", address.getHostString(),
                "port", String.valueOf(address.getPort()),
                "database", name,
                "user", Login.USER,
                "password", login.password());
    }

    @Override
    public String url(@Nullable String database) {
        return login.url(node.address(), requireNonNullElse(database, Login.MAINTENANCE_DATABASE));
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
        store.close();
    }
}
