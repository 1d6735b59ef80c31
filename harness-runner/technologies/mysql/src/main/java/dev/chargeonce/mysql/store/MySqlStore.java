package dev.chargeonce.mysql.store;

import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.store.Counter;
import dev.chargeonce.api.store.Query;
import dev.chargeonce.api.store.Store;
import dev.chargeonce.api.store.TransactionLog;
import dev.chargeonce.mysql.binlog.CommitTimeline;
import dev.chargeonce.mysql.clock.MySqlClock;
import dev.chargeonce.mysql.clock.TimeUse;
import dev.chargeonce.mysql.dialect.DatabaseNames;
import dev.chargeonce.mysql.dialect.Dialect;
import dev.chargeonce.mysql.dialect.Flavour;
import dev.chargeonce.mysql.dialect.Script;
import dev.chargeonce.mysql.server.Login;
import dev.chargeonce.sql.Connections;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The harness's own access to one server. */
public final class MySqlStore implements Store, AutoCloseable {
    private static final Pattern READS = Pattern.compile("(?i)[\\s(]*(?:select|show)\\b");
    private static final String NATIVE_PASSWORD_IS_ON = """
            select 1 from information_schema.plugins
            where plugin_name = 'mysql_native_password' and plugin_status = 'ACTIVE'""";

    private final ServerDefinition definition;
    private final DatabaseNames names;
    private final Login login;
    private final Connections connections;
    private final Counters counters;
    private final LockWaits lockWaits;
    private final BinaryUuids uuids;
    private final MySqlLog log;
    private final MySqlClock clock;
    private volatile Flavour flavour = new Flavour("");

    public MySqlStore(
            ServerDefinition definition,
            DatabaseNames names,
            Supplier<InetSocketAddress> address,
            Login login,
            MySqlClock clock) {
        this.clock = clock;
        MySqlJdbc jdbc = new MySqlJdbc(address, login);
        this.definition = definition;
        this.names = names;
        this.login = login;
        this.connections = new Connections(definition.name(), jdbc);
        this.counters = new Counters(connections, names);
        this.lockWaits = new LockWaits(connections);
        this.uuids = new BinaryUuids(connections);
        this.log = new MySqlLog(definition, names, jdbc, new Catalog(connections, names), () -> flavour);
    }

    public CommitTimeline timeline() {
        return log.timeline();
    }

    /** Learns which server it is, and makes the databases. */
    public void prepare() {
        flavour = new Flavour(ask("select version()").get(0));
        if (!ask("select @@lower_case_table_names").equals(List.of("0"))) {
            names.ignoreCase();
        }
        // MySQL's default plug-in lets Connector/J in without TLS only from a cache, which FLUSH PRIVILEGES empties.
        if (!flavour.isMariaDb() && !ask(NATIVE_PASSWORD_IS_ON).isEmpty()) {
            connections.execute(
                    Catalog.NO_DATABASE,
                    "alter user current_user() identified with mysql_native_password by ?",
                    login.password());
        }
        definition
                .databases()
                .forEach(database -> connections.execute(
                        Catalog.NO_DATABASE, "create database if not exists " + Dialect.quote(database)));
        clock.install(flavour, () -> timeline().caughtUp().toCompletableFuture().isDone());
    }

    private List<String> ask(String sql) {
        return connections.ask(Catalog.NO_DATABASE, sql, row -> row.getString(1));
    }

    @Override
    public List<Map<String, String>> query(Query query, Map<String, ?> values) {
        Query adapted = uuids.adapt(query, values);
        return READS.matcher(query.text()).lookingAt()
                ? queryOnRunClock(adapted, values)
                : timeline().during(() -> queryOnRunClock(adapted, values));
    }

    private List<Map<String, String>> queryOnRunClock(Query query, Map<String, ?> values) {
        synchronized (connections) {
            clock.before(new TimeUse(query.text()))
                    .ifPresent(sql -> connections.execute(query.database().name(), sql));
            return connections.query(query, values);
        }
    }

    @Override
    public void runScript(String place, String database, String script) {
        var unused = timeline().during(() -> {
            List<String> parts = Script.parts(script).stream()
                    .flatMap(part -> Stream.concat(clock.before(new TimeUse(part)).stream(), Stream.of(part)))
                    .toList();
            connections.runScript(place, database, parts);
            return true;
        });
    }

    @Override
    public Optional<TransactionLog> log() {
        return Optional.of(log);
    }

    @Override
    public List<Counter> counters() {
        return counters.all();
    }

    @Override
    public void advance(Counter counter, long to) {
        counters.advance(counter, to);
    }

    @Override
    public boolean blocksAnother(long session) {
        return lockWaits.holders(flavour).contains(session);
    }

    public void reconnect() {
        connections.close();
        log.reconnect();
    }

    @Override
    public void close() {
        log.close();
        connections.close();
    }
}
