package dev.chargeonce.rental.messaging;

import dev.chargeonce.rental.support.Settings;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Sends records to one topic. */
final class Publisher {
    private final String topic;
    private @Nullable KafkaProducer<String, String> producer;

    Publisher(String topic) {
        this.topic = topic;
    }

    /** Returns once the broker has the record. */
    synchronized void send(@Nullable String key, @Nullable String body) {
        try {
            begin(key, body).get();
        } catch (ExecutionException | InterruptedException | RuntimeException e) {
            // Some errors leave a producer unusable for good.
            if (producer != null) {
                producer.close(Duration.ZERO);
                producer = null;
            }
            throw new KafkaException("Not sent to " + topic + ": " + e, e);
        }
    }

    synchronized Future<RecordMetadata> begin(@Nullable String key, @Nullable String body) {
        if (producer == null) {
            producer = new KafkaProducer<>(
                    Map.of(
                            "bootstrap.servers", Settings.get("KAFKA"),
                            "max.block.ms", 30_000,
                            "request.timeout.ms", 10_000,
                            "delivery.timeout.ms", 30_000,
                            "linger.ms", 0),
                    new StringSerializer(),
                    new StringSerializer());
        }
        return producer.send(new ProducerRecord<>(topic, key, body));
    }
}
