package dev.chargeonce.rental.messaging;

import dev.chargeonce.rental.support.Database;
import dev.chargeonce.rental.support.Defect;
import dev.chargeonce.rental.support.Jobs;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes the outbox, oldest row first. It takes no lock: a second relay only adds copies, which the inbox drops. */
final class Relay {
    private static final Logger LOG = LoggerFactory.getLogger(Relay.class);
    private static final Duration POLL = Duration.ofMillis(500);

    private record Row(UUID id, String rental, String body) {}

    private final Database database;
    private final Publisher publisher;

    Relay(Database database, Publisher publisher) {
        this.database = database;
        this.publisher = publisher;
    }

    void start() {
        if (Defect.RELAY_DIES.planted()) {
            Jobs.schedule(POLL, "relay", () -> {
                try {
                    publishPending();
                } catch (SQLException e) {
                    throw new IllegalStateException(e);
                }
            });
        } else {
            Jobs.every(POLL, "relay", this::publishPending);
        }
    }

    private void publishPending() throws SQLException {
        for (Row row : pending()) {
            if (Defect.CLAIM_NEVER_RELEASED.planted()) {
                mark(row, "SENDING");
            }
            try {
                publish(row);
                mark(row, "SENT");
            } catch (KafkaException e) {
                LOG.warn("Outbox row {} was not published: {}", row.id(), e.toString());
                countFailure(row);
                if (!Defect.RETRY_OVERTAKEN.planted()) {
                    return;
                }
            }
        }
    }

    private List<Row> pending() throws SQLException {
        String query = "select id, rental, body from outbox where " + unsent() + " order by position limit 100";
        return database.get(sql ->
                sql.list(row -> new Row(row.getObject(1, UUID.class), row.getString(2), row.getString(3)), query));
    }

    private static String unsent() {
        if (Defect.RELAY_CURSOR.planted()) {
            return "position > (select coalesce(max(position), 0) from outbox where status = 'SENT')";
        }
        if (Defect.RELAY_GIVES_UP.planted()) {
            return "status = 'PENDING' and attempts < 50";
        }
        if (Defect.RETRY_OVERTAKEN.planted()) {
            return "status = 'PENDING' and due_at <= now()";
        }
        return "status = 'PENDING'";
    }

    private void publish(Row row) {
        if (Defect.SEND_NOT_AWAITED.planted()) {
            var unused = publisher.begin(row.rental(), row.body());
        } else {
            publisher.send(row.rental(), row.body());
        }
    }

    private void mark(Row row, String status) throws SQLException {
        database.change(sql -> sql.update("update outbox set status = ? where id = ?", status, row.id()));
    }

    private void countFailure(Row row) throws SQLException {
        database.change(sql -> sql.update(
                "update outbox set status = 'PENDING', attempts = attempts + 1, due_at = now() + interval '5 seconds'"
                        + " where id = ? and status <> 'SENT'",
                row.id()));
    }
}
