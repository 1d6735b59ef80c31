package dev.chargeonce.shop.messaging.cdc;

import dev.chargeonce.shop.messaging.Backoff;
import dev.chargeonce.shop.messaging.outbox.OutboxRow;
import dev.chargeonce.shop.messaging.outbox.OutboxTable;
import dev.chargeonce.shop.messaging.outbox.Publisher;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.transaction.TransactionException;

/** Publishes the rows that the log shows as PENDING. It does not go on until every one is acknowledged and marked. */
final class LogPublisher {
    private static final Logger log = LoggerFactory.getLogger(LogPublisher.class);

    private final Publisher publisher;
    private final OutboxTable table;
    private final Backoff backoff;

    LogPublisher(Publisher publisher, OutboxTable table, Backoff backoff) {
        this.publisher = publisher;
        this.table = table;
        this.backoff = backoff;
    }

    /** Stops by throwing once the leadership is lost: the next leader's snapshot has whatever is left. */
    void publish(List<SourceRecord> changes, Leadership leadership) throws InterruptedException {
        Set<OutboxRow> unsent = new LinkedHashSet<>();
        changes.forEach(change -> pendingRow(change).ifPresent(unsent::add));
        int failures = 0;
        while (!unsent.isEmpty()) {
            leadership.renew();
            List<OutboxRow> sent = send(firstOfEachAggregate(unsent));
            sent.forEach(unsent::remove);
            failures = sent.isEmpty() ? failures + 1 : 0;
            if (failures > 0) {
                Thread.sleep(backoff.after(failures).toMillis());
            }
        }
    }

    private List<OutboxRow> send(List<OutboxRow> rows) throws InterruptedException {
        List<OutboxRow> acknowledged = publisher.publishAll(
                rows,
                (row, error) -> log.warn(
                        "Message {} of saga {} will be sent again: {}", row.id(), row.aggregateId(), error.toString()));
        try {
            if (!acknowledged.isEmpty()) {
                table.markPublished(acknowledged);
            }
            return acknowledged;
        } catch (DataAccessException | TransactionException e) {
            log.warn("Sent rows could not be marked, and will be sent again: {}", e.toString());
            return List.of();
        }
    }

    private static List<OutboxRow> firstOfEachAggregate(Set<OutboxRow> rows) {
        Set<String> seen = new HashSet<>();
        return rows.stream()
                .filter(row -> seen.add(row.aggregateId() + row.topic()))
                .toList();
    }

    private static Optional<OutboxRow> pendingRow(SourceRecord change) {
        if (!(change.value() instanceof Struct value) || value.schema().field("after") == null) {
            return Optional.empty();
        }
        return Optional.ofNullable(value.getStruct("after"))
                .filter(row -> "PENDING".equals(row.getString("status")))
                .map(row -> new OutboxRow(
                        UUID.fromString(row.getString("id")),
                        UUID.fromString(row.getString("aggregate_id")),
                        row.getString("topic"),
                        row.getString("type"),
                        row.getString("body"),
                        row.getString("correlation_id"),
                        row.getString("causation_id"),
                        row.getString("traceparent"),
                        row.getInt32("attempts")));
    }
}
