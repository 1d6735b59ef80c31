package dev.chargeonce.shop.messaging.cdc;

import com.zaxxer.hikari.HikariDataSource;
import dev.chargeonce.shop.messaging.Backoff;
import dev.chargeonce.shop.messaging.Poller;
import dev.chargeonce.shop.messaging.outbox.OutboxSettings;
import dev.chargeonce.shop.messaging.outbox.OutboxTable;
import dev.chargeonce.shop.messaging.outbox.Publisher;
import io.debezium.embedded.Connect;
import io.debezium.engine.DebeziumEngine;
import io.debezium.engine.RecordChangeEvent;
import io.debezium.engine.format.ChangeEventFormat;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.connect.source.SourceRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Component;

/** Runs Debezium in the one instance that leads, and starts it afresh whenever it or the leadership ends. */
@Component
@ConditionalOnProperty(name = "shop.relay", havingValue = "cdc")
class CdcRelay extends Poller {
    private static final Logger log = LoggerFactory.getLogger(CdcRelay.class);

    private final HikariDataSource pool;
    private final LogPublisher publisher;
    private final OutboxSettings settings;

    CdcRelay(HikariDataSource pool, Publisher publisher, OutboxTable table, Backoff backoff, OutboxSettings settings) {
        super("outbox-cdc", settings.pollInterval());
        this.pool = pool;
        this.publisher = new LogPublisher(publisher, table, backoff);
        this.settings = settings;
    }

    @Override
    protected boolean poll() throws InterruptedException {
        try (var leadership = new Leadership(pool)) {
            while (isRunning()) {
                if (leadership.tryAcquire(settings.lease())) {
                    leadership.dropOldSlots();
                    lead(leadership);
                    break;
                }
                pause();
            }
        }
        return false;
    }

    private void lead(Leadership leadership) throws InterruptedException {
        var engine = new CompletableFuture<DebeziumEngine<?>>();
        // Loading Debezium can outlast a lease, so it happens beside the thread that renews it.
        Thread reader = inBackground("outbox-debezium", () -> {
            var built = engineFor(leadership);
            engine.complete(built);
            built.run();
        });
        try {
            while (isRunning() && reader.isAlive()) {
                leadership.renew();
                pause();
            }
        } finally {
            // Closing can hang on a dead connection, which must not hold up the next run.
            if (reader.isAlive()) {
                inBackground("outbox-debezium-close", () -> close(engine.join()));
            }
        }
    }

    private DebeziumEngine<RecordChangeEvent<SourceRecord>> engineFor(Leadership leadership) {
        return DebeziumEngine.create(ChangeEventFormat.of(Connect.class))
                .using(ConnectorSettings.forNewSlot(pool))
                .notifying((changes, committer) -> {
                    publisher.publish(
                            changes.stream().map(RecordChangeEvent::record).toList(), leadership);
                    for (var change : changes) {
                        committer.markProcessed(change);
                    }
                    committer.markBatchFinished();
                })
                .build();
    }

    private static Thread inBackground(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    private static void close(DebeziumEngine<?> engine) {
        try {
            engine.close();
        } catch (IOException | IllegalStateException e) {
            log.warn("Debezium did not close, and will end when its slot is dropped: {}", e.toString());
        }
    }
}
