package dev.chargeonce.postgres.clock;

import dev.chargeonce.sql.Connections;
import java.time.Duration;
import java.io.IOException;
import java.io.InputStream;
import dev.chargeonce.sql.JdbcDialect;
import java.util.List;
import dev.chargeonce.technology.ServerClock;
import java.io.UncheckedIOException;
import static java.util.Objects.requireNonNull;
import static java.nio.charset.StandardCharsets.UTF_8;

import static dev.chargeonce.postgres.server.Login.MAINTENANCE_DATABASE;

/** Keeps one server's time and timeouts on the run's clock. */
public final class PostgresClock extends ServerClock implements AutoCloseable {
    private final Connections connections;

    public PostgresClock(String server, JdbcDialect dialect) {
        super(server);
        connections = new Connections(server, dialect);
    }

    /** Must come before any database is made, as each is a copy of a template. */
    public void install() {
        String functions = functions();
        execute("alter database template0 allow_connections true");
        for (String database : ask("select datname from pg_database where datallowconn", row -> row.getString(1))) {
            connections.runScript("the harness", database, List.of(functions));
        }
        execute("alter database template0 allow_connections false");
        execute("select pg_replication_origin_create('chargeonce_skipped'), pg_replication_origin_create('chargeonce_open')");
        begin();
    }

    private static String functions() {
        try (InputStream file = requireNonNull(PostgresClock.class.getResourceAsStream("functions.sql"))) {
            return new String(file.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The same SQL on the run's clock. */
    public String rewrite(String sql) {
        return TimeKeywords.rewrite(sql, this::keepRealTime);
    }

    @Override
    protected Duration roomOfServer() {
        return NO_LIMIT;
    }

    @Override
    protected void moveServer() {
        execute("select chargeonce_set('chargeonce_skipped', ?)", skipped().toNanos() / 1_000);
    }

    @Override
    protected void forgetServer() {
        connections.close();
    }

    private void execute(String sql, Object... values) {
        connections.execute(MAINTENANCE_DATABASE, sql, values);
    }

    private <T> List<T> ask(String sql, Connections.RowReader<T> reader) {
        return connections.ask(MAINTENANCE_DATABASE, sql, reader);
    }

    @Override
    public void close() {
        connections.close();
    }
}
