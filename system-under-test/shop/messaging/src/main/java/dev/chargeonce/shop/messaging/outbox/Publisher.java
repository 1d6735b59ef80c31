package dev.chargeonce.shop.messaging.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chargeonce.shop.messaging.envelope.MessageHeaders;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.stereotype.Component;

/** Turns outbox rows into Kafka records. */
@Component
public class Publisher {
    private final KafkaTemplate<String, byte[]> kafka;

    public Publisher(KafkaTemplate<String, byte[]> kafka) {
        this.kafka = kafka;
    }

    /** Completes with the broker's ack, or fails within the producer's delivery timeout. */
    public CompletableFuture<?> publish(OutboxRow row) {
        var record = new ProducerRecord<>(
                row.topic(), row.aggregateId().toString(), row.body().getBytes(UTF_8));
        headersOf(row).forEach((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));
        try {
            return kafka.send(record);
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /** Waits for a send to end, and gives the reason if it was not acknowledged. */
    public static Optional<Throwable> failureOf(CompletableFuture<?> send) throws InterruptedException {
        try {
            send.get();
            return Optional.empty();
        } catch (ExecutionException e) {
            return Optional.of(NestedExceptionUtils.getMostSpecificCause(e));
        }
    }

    protected Map<String, String> headersOf(OutboxRow row) {
        return Map.of(
                MessageHeaders.ID, row.id().toString(),
                MessageHeaders.TYPE, row.type(),
                MessageHeaders.CORRELATION_ID, row.correlationId(),
                MessageHeaders.CAUSATION_ID, row.causationId(),
                MessageHeaders.TRACEPARENT, row.traceparent());
    }
}
