package dev.chargeonce.shop.messaging.cdc;

import com.zaxxer.hikari.HikariDataSource;
import java.time.Duration;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.util.Assert;

/**
 * The right to run the relay: an advisory lock, held by a session of its own. The server ends a session that stays
 * silent for a lease, which frees the lock of an instance that has stalled or is cut off.
 */
final class Leadership implements AutoCloseable {
    static final String SLOT_PREFIX = "outbox_relay_";

    private final SingleConnectionDataSource session;
    private final JdbcClient jdbc;
    private boolean closed;

    Leadership(HikariDataSource pool) {
        session = new SingleConnectionDataSource(pool.getJdbcUrl(), pool.getUsername(), pool.getPassword(), true);
        session.setConnectionProperties(pool.getDataSourceProperties());
        jdbc = JdbcClient.create(session);
    }

    boolean tryAcquire(Duration lease) {
        jdbc.sql("select set_config('idle_session_timeout', ?, false)")
                .param(lease.toMillis() + "ms")
                .query()
                .singleValue();
        return jdbc.sql("select pg_try_advisory_lock(hashtext(?))")
                .param(SLOT_PREFIX)
                .query(Boolean.class)
                .single();
    }

    /** Throws if the lock has been lost. */
    synchronized void renew() {
        Assert.state(!closed, "The leadership has ended");
        jdbc.sql("select 1").query().singleValue();
    }

    /** Earlier leaders' slots would keep the server's log for ever. */
    void dropOldSlots() {
        for (String action : List.of("pg_terminate_backend(active_pid, 1000)", "pg_drop_replication_slot(slot_name)")) {
            jdbc.sql("select " + action + " from pg_replication_slots"
                            + " where database = current_database() and starts_with(slot_name, ?)")
                    .param(SLOT_PREFIX)
                    .query()
                    .listOfRows();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        session.destroy();
    }
}
