package dev.chargeonce.shop.messaging.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chargeonce.shop.messaging.envelope.MessageHeaders;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.BiConsumer;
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

    /** Sends the rows at once, waits until each has succeeded or failed, and returns those that the broker has. */
    public List<OutboxRow> publishAll(List<OutboxRow> rows, BiConsumer<OutboxRow, Throwable> onFailure)
            throws InterruptedException {
        Map<OutboxRow, CompletableFuture<?>> sends = new LinkedHashMap<>();
        rows.forEach(row -> sends.put(row, publish(row)));
        List<OutboxRow> acknowledged = new ArrayList<>();
        for (var send : sends.entrySet()) {
            try {
                send.getValue().get();
                acknowledged.add(send.getKey());
            } catch (ExecutionException e) {
                onFailure.accept(send.getKey(), NestedExceptionUtils.getMostSpecificCause(e));
            }
        }
        return acknowledged;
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
