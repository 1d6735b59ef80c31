package dev.chargeonce.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chargeonce.api.ClockFollower;
import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.stack.Node;
import dev.chargeonce.api.store.Store;
import dev.chargeonce.mysql.clock.MySqlClock;
import dev.chargeonce.mysql.dialect.DatabaseNames;
import dev.chargeonce.mysql.server.Login;
import dev.chargeonce.mysql.server.MySqlServer;
import dev.chargeonce.mysql.store.MySqlJdbc;
import dev.chargeonce.mysql.store.MySqlStore;
import dev.chargeonce.mysql.wire.MySqlSession;
import dev.chargeonce.mysql.wire.ServerContext;
import dev.chargeonce.runtime.node.Probe;
import dev.chargeonce.technology.ServerAdapter;
import dev.chargeonce.technology.ServerSetup;
import dev.chargeonce.wire.Protocol;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One MySQL or MariaDB server of one stack. */
final class MySqlAdapter implements ServerAdapter {
    private static final String ADD_LOGIN =
            "create user '%1$s'@'%%' identified by '%2$s'; grant all on *.* to '%1$s'@'%%'";

    private final ServerSetup setup;
    private final Login login;
    private final Node node;
    private final MySqlStore store;
    private final MySqlClock clock;
    private final Protocol protocol;

    MySqlAdapter(ServerSetup setup) {
        this.setup = setup;
        login = new Login(setup.passwordOf(Login.USER));
        ServerDefinition definition = setup.definition();
        DatabaseNames names = new DatabaseNames(definition.databases());
        Node server = setup.stack().server(MySqlServer.spec(definition, login));
        clock = new MySqlClock(definition.name(), new MySqlJdbc(server::address, login));
        node = clock.watch(server);
        store = new MySqlStore(definition, names, node::address, login, clock);
        protocol = MySqlSession.protocol(
                new ServerContext(definition.name(), names, setup.knownDatabases(), store.timeline(), clock));
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public void prepare() {
        store.prepare();
        setup.addLogins(store, Login.USER, ADD_LOGIN);
    }

    @Override
    public void reconnect() {
        store.reconnect();
    }

    @Override
    public Protocol protocol() {
        return protocol;
    }

    @Override
    public Map<String, String> placeholders(InetSocketAddress address, @Nullable String database) {
        String name = requireNonNullElse(database, "");
        String location = Probe.authority(address) + "/" + name;
        return Map.of(
                "jdbcUrl",
                "jdbc:mysql://" + location,
                "mariadbUrl",
                "jdbc:mariadb://" + location,
                "url",
                "mysql://" + Login.USER + ":" + URLEncoder.encode(login.password(), UTF_8) + "@" + location,
                "host",
                address.getHostString(),
                "port",
                String.valueOf(address.getPort()),
                "database",
                name,
                "user",
                Login.USER,
                "password",
                login.password());
    }

    @Override
    public String url(@Nullable String database) {
        return requireNonNull(placeholders(node.address(), database).get("url"));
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
