package dev.chargeonce.mysql.store;

import dev.chargeonce.mysql.dialect.Flavour;
import dev.chargeonce.sql.Connections;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Which sessions hold a row lock that another waits for. */
final class LockWaits {
    /** InnoDB renews its table of transactions only when nobody has read it for 100 ms. */
    private static final long CACHE_NANOS = TimeUnit.MILLISECONDS.toNanos(110);

    /** The second column of {@code count} is the number of waits. */
    private record Queries(String count, String holders) {}

    private static final Queries MARIADB = new Queries("show global status like 'Innodb_row_lock_current_waits'", """
            select holder.trx_mysql_thread_id from information_schema.innodb_lock_waits waits
            join information_schema.innodb_trx holder on holder.trx_id = waits.blocking_trx_id""");

    /** A wait also names a blocking thread, but for the lock of a new row that is the thread which waits. */
    private static final Queries MYSQL =
            new Queries("select 'waits', count(*) from performance_schema.data_lock_waits", """
            select holder.trx_mysql_thread_id from performance_schema.data_lock_waits waits
            join information_schema.innodb_trx holder on holder.trx_id = waits.blocking_engine_transaction_id""");

    private final Connections connections;
    private List<Long> lastHolders = List.of();
    private long lastReadNanos = System.nanoTime() - CACHE_NANOS;

    LockWaits(Connections connections) {
        this.connections = connections;
    }

    synchronized List<Long> holders(Flavour flavour) {
        Queries queries = flavour.isMariaDb() ? MARIADB : MYSQL;
        // The count is never stale, and leaves that table unread, so that a new wait shows at once.
        if (numbers(queries.count, 2).equals(List.of(0L))) {
            lastHolders = List.of();
        } else if (System.nanoTime() - lastReadNanos >= CACHE_NANOS) {
            lastHolders = numbers(queries.holders, 1);
            lastReadNanos = System.nanoTime();
        }
        return lastHolders;
    }

    private List<Long> numbers(String sql, int column) {
        return connections.ask(Catalog.NO_DATABASE, sql, row -> row.getLong(column));
    }
}
