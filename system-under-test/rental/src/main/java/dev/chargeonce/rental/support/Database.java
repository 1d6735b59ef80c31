package dev.chargeonce.rental.support;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;

/** A pool of connections, and transactions on it. */
public final class Database {
    /** A transaction with a result. */
    public interface Query<T> {
        T run(Sql sql) throws SQLException;
    }

    /** A transaction with none. */
    public interface Change {
        void run(Sql sql) throws SQLException;
    }

    private final HikariDataSource pool;

    public Database() {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(Settings.get("DATABASE_URL"));
        config.setUsername(Settings.get("DATABASE_USER"));
        config.setPassword(Settings.get("DATABASE_PASSWORD"));
        config.setAutoCommit(false);
        config.setMinimumIdle(2);
        config.setConnectionTimeout(10_000);
        config.setInitializationFailTimeout(-1);
        config.addDataSourceProperty("socketTimeout", "30");
        // The server frees the locks of a client that has gone silent.
        config.addDataSourceProperty("options", "-c idle_in_transaction_session_timeout=60s -c lock_timeout=20s");
        pool = new HikariDataSource(config);
    }

    public <T> T get(Query<T> query) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            try {
                T result = query.run(new Sql(connection));
                connection.commit();
                return result;
            } catch (SQLException e) {
                // The session may be the cause, as on a server that has become read-only.
                pool.evictConnection(connection);
                throw e;
            }
        }
    }

    public void change(Change change) throws SQLException {
        get(sql -> {
            change.run(sql);
            return true;
        });
    }
}
