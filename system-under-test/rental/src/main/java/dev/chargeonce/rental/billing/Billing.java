package dev.chargeonce.rental.billing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.rental.messaging.Inbox;
import dev.chargeonce.rental.messaging.Listener;
import dev.chargeonce.rental.messaging.Message;
import dev.chargeonce.rental.messaging.Outbox;
import dev.chargeonce.rental.messaging.Unusable;
import dev.chargeonce.rental.support.Database;
import dev.chargeonce.rental.support.Json;
import dev.chargeonce.rental.support.Refusal;
import dev.chargeonce.rental.support.Sql;
import dev.chargeonce.rental.support.Web;
import java.sql.SQLException;
import java.util.Optional;
import java.util.UUID;

/** Wires billing's routes, listener and workers. */
public final class Billing {
    private static final int PAGE_LOOKS = 6;
    private static final long FIRST_PAGE_GAP_MILLIS = 250;

    private Billing() {}

    public static void start(Database database, Web web) {
        Outbox outbox = Outbox.start(database, Message.REPLIES);
        Inbox inbox = Inbox.start(database);
        Refunds refunds = new Refunds(outbox);
        Payments payments = new Payments(outbox, refunds);
        Stripe stripe = new Stripe();

        new Listener(Message.COMMANDS, inbox, (sql, command) -> obey(sql, command, payments, refunds)).start();
        new Worker(database, outbox, "payments", "id", new PaymentCalls(database, stripe, payments)).start();
        new Worker(database, outbox, "refunds", "payment", new RefundCalls(database, stripe, refunds)).start();
        web.on("POST /webhooks/stripe", new Webhooks(database, inbox, payments, refunds));
        web.on("GET /payments/{id}/page", request -> page(database, request.id()));
    }

    private static void obey(Sql sql, Message command, Payments payments, Refunds refunds) throws SQLException {
        JsonNode data = command.data();
        switch (command.type()) {
            case CHARGE ->
                payments.add(
                        sql, command.rental(), amount(data), data.path("card").asText());
            case CANCEL -> payments.cancel(sql, Payment.lock(sql, command.rental()));
            case REFUND_PART -> refunds.addPart(sql, refundId(data), Payment.lock(sql, command.rental()), amount(data));
            default -> throw new Unusable(command.type() + " is not a command");
        }
    }

    private static long amount(JsonNode data) {
        long amount = data.path("amount").asLong();
        if (amount <= 0) {
            throw new Unusable("The amount is not above zero");
        }
        return amount;
    }

    private static UUID refundId(JsonNode data) {
        try {
            return UUID.fromString(data.path("refund").asText());
        } catch (IllegalArgumentException e) {
            throw new Unusable("The refund has no id: " + e);
        }
    }

    /** The browser asks right after the booking, so this waits a little for the intent. */
    private static JsonNode page(Database database, UUID rental) throws SQLException, InterruptedException {
        for (int look = 0; look < PAGE_LOOKS; look++) {
            Optional<String> secret = database.get(sql -> sql.first(
                    row -> row.getString(1),
                    "select client_secret from payments where id = ? and (status <> 'NEW' or reported)",
                    rental));
            if (secret.isPresent()) {
                if (secret.get().isEmpty()) {
                    throw new Refusal(410, "This rental will have no payment page");
                }
                return Json.object().put("clientSecret", secret.get());
            }
            Thread.sleep(FIRST_PAGE_GAP_MILLIS << look);
        }
        throw new Refusal(503, "The payment page is not ready");
    }
}
