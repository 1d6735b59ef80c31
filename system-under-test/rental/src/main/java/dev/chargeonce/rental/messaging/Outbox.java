package dev.chargeonce.rental.messaging;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.rental.support.Database;
import dev.chargeonce.rental.support.Defect;
import dev.chargeonce.rental.support.Jobs;
import dev.chargeonce.rental.support.Json;
import dev.chargeonce.rental.support.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;

/** Stores messages with the change that they tell of. The caller holds the rental's row, which keeps them in order. */
public final class Outbox {
    private final Publisher publisher;

    private Outbox(Publisher publisher) {
        this.publisher = publisher;
    }

    public static Outbox start(Database database, String topic) {
        Publisher publisher = new Publisher(topic);
        new Relay(database, publisher).start();
        Jobs.every(
                Duration.ofHours(1),
                "outbox-clean-up",
                () -> database.change(sql -> sql.update(
                        "delete from outbox where status = 'SENT' and created_at < now() - interval '7 days'")));
        return new Outbox(publisher);
    }

    public void add(Sql sql, Message.Type type, UUID rental) throws SQLException {
        add(sql, type, rental, Json.object());
    }

    public void add(Sql sql, Message.Type type, UUID rental, JsonNode data) throws SQLException {
        Message message = new Message(UUID.randomUUID(), type, rental, data);
        boolean atOnce = Defect.PUBLISH_BEFORE_COMMIT.planted();
        sql.update(
                "insert into outbox (id, rental, body, status) values (?, ?, ?, ?)",
                message.id(),
                rental,
                message.text(),
                atOnce ? "SENT" : "PENDING");
        if (atOnce) {
            publisher.send(rental.toString(), message.text());
        }
    }
}
