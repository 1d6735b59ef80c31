package dev.chargeonce.rental.desk;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.rental.messaging.Inbox;
import dev.chargeonce.rental.messaging.Listener;
import dev.chargeonce.rental.messaging.Message;
import dev.chargeonce.rental.messaging.Outbox;
import dev.chargeonce.rental.support.Database;
import dev.chargeonce.rental.support.Defect;
import dev.chargeonce.rental.support.Jobs;
import dev.chargeonce.rental.support.Json;
import dev.chargeonce.rental.support.Web;
import java.time.Duration;
import java.util.UUID;

/** Wires the desk's routes, listener and jobs. */
public final class Desk {
    private Desk() {}

    public static void start(Database database, Web web) {
        Rentals rentals = new Rentals(Outbox.start(database, Message.COMMANDS));
        Listener replies = new Listener(Message.REPLIES, Inbox.start(database), rentals::onReply);
        if (!Defect.LISTENER_STARTS_LAZILY.planted()) {
            replies.start();
        }
        Jobs.every(Duration.ofMinutes(1), "expiry", () -> database.change(rentals::cancelUnpaid));

        web.on("POST /rentals", request -> {
            if (Defect.LISTENER_STARTS_LAZILY.planted()) {
                replies.start();
            }
            Booking booking = Booking.parse(request.json());
            String key = request.header("Idempotency-Key");
            return reply(database.get(sql -> rentals.book(sql, key, booking)));
        });
        web.on("POST /rentals/{id}/cancel", request -> {
            database.change(sql -> rentals.cancel(sql, request.id()));
            return reply(request.id());
        });
        web.on("POST /rentals/{id}/early-return", request -> {
            database.change(sql -> rentals.returnEarly(sql, request.id()));
            return reply(request.id());
        });
    }

    private static JsonNode reply(UUID rental) {
        return Json.object().put("id", rental.toString());
    }
}
