package dev.chargeonce.shop.messaging;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Deletes inbox rows and sent outbox rows once they are older than any redelivery can be. */
@Component
class Expiry {
    private static final int BATCH_SIZE = 1000;

    private final JdbcClient jdbc;
    private final Settings settings;

    /** The retention must exceed the topics' own, or a replayed record would be handled again. */
    @ConfigurationProperties("shop.expiry")
    record Settings(Duration retention) {}

    Expiry(JdbcClient jdbc, Settings settings) {
        this.jdbc = jdbc;
        this.settings = settings;
    }

    @Scheduled(initialDelayString = "${shop.expiry.interval}", fixedDelayString = "${shop.expiry.interval}")
    void expire() {
        deleteAll("""
                delete from inbox_messages where (consumer, message_id) in (
                    select consumer, message_id from inbox_messages
                    where handled_at < now() - :seconds * interval '1 second' limit :limit)
                """);
        deleteAll("""
                delete from outbox_events where id in (
                    select id from outbox_events
                    where status = 'PUBLISHED' and published_at < now() - :seconds * interval '1 second'
                    limit :limit for update skip locked)
                """);
    }

    private void deleteAll(String batchSql) {
        int deleted;
        do {
            deleted = jdbc.sql(batchSql)
                    .param("seconds", settings.retention().toSeconds())
                    .param("limit", BATCH_SIZE)
                    .update();
        } while (deleted == BATCH_SIZE);
    }
}
