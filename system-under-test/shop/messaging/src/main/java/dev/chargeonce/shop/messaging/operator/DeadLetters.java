package dev.chargeonce.shop.messaging.operator;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.shop.contract.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.springframework.http.HttpStatus;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.support.KafkaHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;

/** Moves dead letters back to their topic. A consumer group's offset remembers which have been moved. */
@Component
class DeadLetters {
    private static final String GROUP = "dead-letter-redrive";
    private static final String FAILURE_HEADERS = KafkaHeaders.PREFIX + "dlt-";
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final ConsumerFactory<String, byte[]> consumers;
    private final KafkaTemplate<String, byte[]> kafka;

    DeadLetters(ConsumerFactory<String, byte[]> consumers, KafkaTemplate<String, byte[]> kafka) {
        this.consumers = consumers;
        this.kafka = kafka;
    }

    /** Stops where the dead letters ended when it began, since a record that is still poison comes straight back. */
    synchronized int redrive(String topic) {
        var partition = new TopicPartition(Topics.deadLettersOf(topic), 0);
        try (var consumer = consumers.createConsumer(GROUP, null)) {
            consumer.assign(List.of(partition));
            long end = requireNonNull(
                    consumer.endOffsets(List.of(partition), TIMEOUT).get(partition));
            int moved = 0;
            while (consumer.position(partition, TIMEOUT) < end) {
                var letters = consumer.poll(TIMEOUT);
                if (letters.isEmpty()) {
                    throw new ResponseStatusException(HttpStatus.SERVICE_UNAVAILABLE, "Could not read " + partition);
                }
                for (var letter : letters) {
                    if (letter.offset() < end) {
                        sendBack(topic, letter);
                        consumer.commitSync(Map.of(partition, new OffsetAndMetadata(letter.offset() + 1)), TIMEOUT);
                        moved++;
                    }
                }
            }
            return moved;
        }
    }

    private void sendBack(String topic, ConsumerRecord<String, byte[]> letter) {
        var record = new ProducerRecord<>(topic, letter.key(), letter.value());
        for (Header header : letter.headers()) {
            if (!header.key().startsWith(FAILURE_HEADERS)) {
                record.headers().add(header);
            }
        }
        kafka.send(record).join();
    }
}
