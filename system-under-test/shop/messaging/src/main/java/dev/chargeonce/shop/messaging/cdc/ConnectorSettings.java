package dev.chargeonce.shop.messaging.cdc;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import java.util.Objects;
import java.util.Properties;
import org.postgresql.Driver;

/** Debezium's settings for one run. */
final class ConnectorSettings {
    private static final String TABLE = "public.outbox_events";

    private ConnectorSettings() {}

    static Properties forNewSlot(HikariDataSource pool) {
        var settings = new Properties();
        settings.setProperty("name", "outbox");
        settings.setProperty("topic.prefix", "outbox");
        settings.setProperty("connector.class", "io.debezium.connector.postgresql.PostgresConnector");
        settings.setProperty("plugin.name", "pgoutput");
        connectLike(pool, settings);

        settings.setProperty("table.include.list", TABLE);
        settings.setProperty("publication.name", "outbox_relay");
        settings.setProperty("publication.autocreate.mode", "filtered");
        // Otherwise the log leaves a long body out of the update that requeues its row.
        settings.setProperty("replica.identity.autoset.values", TABLE + ":FULL");
        settings.setProperty("tombstones.on.delete", "false");

        // A new slot comes with a snapshot from the very point at which its stream begins, so no row falls between.
        settings.setProperty("slot.name", Leadership.SLOT_PREFIX + System.currentTimeMillis());
        settings.setProperty("offset.storage", "org.apache.kafka.connect.storage.MemoryOffsetBackingStore");
        settings.setProperty("snapshot.mode", "initial");
        settings.setProperty("snapshot.select.statement.overrides", TABLE);
        settings.setProperty(
                "snapshot.select.statement.overrides." + TABLE,
                "select * from " + TABLE + " where status = 'PENDING' order by position");
        // Any failure ends the run, and the next starts afresh.
        settings.setProperty("errors.max.retries", "0");
        settings.setProperty("slot.max.retries", "0");

        settings.setProperty("poll.interval.ms", "50");
        // Moves the slot on while only other tables change.
        settings.setProperty("heartbeat.interval.ms", "10000");
        return settings;
    }

    private static void connectLike(HikariDataSource pool, Properties settings) {
        Properties url = requireNonNull(Driver.parseURL(pool.getJdbcUrl(), null));
        settings.setProperty("database.hostname", url.getProperty("PGHOST"));
        settings.setProperty("database.port", url.getProperty("PGPORT"));
        settings.setProperty("database.dbname", url.getProperty("PGDBNAME"));
        settings.setProperty("database.sslmode", url.getProperty("sslmode", "prefer"));
        settings.setProperty("database.user", pool.getUsername());
        settings.setProperty("database.password", Objects.requireNonNullElse(pool.getPassword(), ""));
    }
}
