package dev.chargeonce.rental.messaging;

import dev.chargeonce.rental.support.Defect;
import dev.chargeonce.rental.support.Jobs;
import dev.chargeonce.rental.support.Settings;
import dev.chargeonce.rental.support.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Handles a topic's records one at a time, and commits each offset afterwards. */
public final class Listener {
    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
    private static final Duration RETRY_GAP = Duration.ofSeconds(2);

    /** Runs in the inbox's transaction. */
    public interface Handler {
        void handle(Sql sql, Message message) throws SQLException;
    }

    private final String topic;
    private final Inbox inbox;
    private final Handler handler;
    private final Publisher deadLetters;
    private final AtomicBoolean started = new AtomicBoolean();

    public Listener(String topic, Inbox inbox, Handler handler) {
        this.topic = topic;
        this.inbox = inbox;
        this.handler = handler;
        deadLetters = new Publisher(topic + ".dead");
    }

    public void start() {
        if (started.compareAndSet(false, true)) {
            Jobs.every(RETRY_GAP, "listener", this::consumeUntilKafkaFails);
        }
    }

    private void consumeUntilKafkaFails() throws InterruptedException {
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                Settings.get("KAFKA"),
                "group.id",
                Settings.get("ROLE"),
                "enable.auto.commit",
                false,
                "auto.offset.reset",
                "earliest",
                "max.poll.records",
                1);
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic));
            while (true) {
                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
                    if (handled(record) || Defect.FAILED_RECORD_COMMITTED.planted()) {
                        consumer.commitSync();
                    } else {
                        consumer.seek(new TopicPartition(topic, record.partition()), record.offset());
                        Thread.sleep(RETRY_GAP.toMillis());
                    }
                }
            }
        }
    }

    private boolean handled(ConsumerRecord<String, String> record) {
        try {
            handleOrSetAside(record);
            return true;
        } catch (SQLException | RuntimeException e) {
            LOG.warn("Record {} of {}-{} failed: {}", record.offset(), topic, record.partition(), e.toString());
            return false;
        }
    }

    private void handleOrSetAside(ConsumerRecord<String, String> record) throws SQLException {
        try {
            Message message = Message.parse(String.valueOf(record.value()));
            inbox.once(message.id().toString(), sql -> handler.handle(sql, message));
        } catch (Unusable e) {
            LOG.error(
                    "Record {} of {}-{} is a dead letter: {}",
                    record.offset(),
                    topic,
                    record.partition(),
                    e.toString());
            deadLetters.send(record.key(), record.value());
        }
    }
}
