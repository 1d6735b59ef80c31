package dev.chargeonce.postgres.store;

import static dev.chargeonce.postgres.server.Login.MAINTENANCE_DATABASE;
import static java.util.Objects.requireNonNullElse;

import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.store.Counter;
import dev.chargeonce.api.store.Query;
import dev.chargeonce.api.store.Store;
import dev.chargeonce.api.store.TransactionLog;
import dev.chargeonce.postgres.server.Login;
import dev.chargeonce.sql.Connections;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The databases of one server, as its superuser sees them. */
public final class PostgresStore implements Store, AutoCloseable {
    private static final String SEQUENCES = """
            select s.seqrelid::regclass::text, t.relname, a.attname from pg_sequence s
            left join pg_depend d on d.objid = s.seqrelid and d.classid = 'pg_class'::regclass and d.deptype in ('a', 'i')
            left join pg_class t on t.oid = d.refobjid
            left join pg_attribute a on a.attrelid = d.refobjid and a.attnum = d.refobjsubid
            where s.seqincrement > 0 and s.seqmax >= 2147483647 and s.seqstart < 2100000000
            order by 1
            """;
    private static final String WAITING =
            "select 1 from pg_stat_activity where wait_event_type = 'Lock' and ?::int = any(pg_blocking_pids(pid))";

    private final List<String> databases;
    private final Connections connections;
    private final TransactionLog log;
    private final UnaryOperator<String> onRunClock;

    public PostgresStore(
            ServerDefinition definition,
            Supplier<InetSocketAddress> server,
            Login login,
            UnaryOperator<String> onRunClock) {
        this.onRunClock = onRunClock;
        databases = definition.databases();
        connections = new Connections(definition.name(), new PostgresJdbc(server, login));
        log = new PostgresLog(connections, databases);
    }

    public void createDatabases() {
        for (String database : databases) {
            if (!database.equals(MAINTENANCE_DATABASE)) {
                connections.execute(MAINTENANCE_DATABASE, "create database \"" + database.replace("\"", "\"\"") + "\"");
            }
        }
    }

    @Override
    public List<Map<String, String>> query(Query query, Map<String, ?> values) {
        return connections.query(
                new Query(query.place(), query.database(), onRunClock.apply(query.text()), query.parameters()), values);
    }

    @Override
    public Optional<TransactionLog> log() {
        return Optional.of(log);
    }

    @Override
    public void runScript(String place, String database, String script) {
        connections.runScript(place, database, List.of(onRunClock.apply(script.replaceFirst("^\uFEFF", ""))));
    }

    @Override
    public List<Counter> counters() {
        return databases.stream()
                .flatMap(database -> sequencesOf(database).stream())
                .toList();
    }

    private List<Counter> sequencesOf(String database) {
        return connections.ask(
                database,
                SEQUENCES,
                row -> new Counter(
                        database,
                        row.getString(1),
                        requireNonNullElse(row.getString(2), ""),
                        requireNonNullElse(row.getString(3), "")));
    }

    @Override
    public void advance(Counter counter, long to) {
        connections.execute(counter.database(), "select setval(?::regclass, ?::bigint)", counter.name(), to);
    }

    @Override
    public boolean blocksAnother(long session) {
        return !connections
                .ask(MAINTENANCE_DATABASE, WAITING, row -> true, session)
                .isEmpty();
    }

    /** Drops the connections. Any later query makes new ones. */
    @Override
    public void close() {
        connections.close();
    }
}
