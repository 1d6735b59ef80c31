package dev.chargeonce.rental.billing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.rental.messaging.Message;
import dev.chargeonce.rental.messaging.Outbox;
import dev.chargeonce.rental.messaging.Unusable;
import dev.chargeonce.rental.support.Defect;
import dev.chargeonce.rental.support.Sql;
import java.sql.SQLException;
import java.util.UUID;

/** The changes of a refund. Its payment's lock guards them. */
final class Refunds {
    /** A refund only moves down this list. Stripe may fail one that it has called done. */
    enum Status {
        NEW,
        PENDING,
        DONE,
        FAILED
    }

    record Refund(UUID payment, long amount, boolean endsRental, Status status) {}

    private final Outbox outbox;

    Refunds(Outbox outbox) {
        this.outbox = outbox;
    }

    void addWhole(Sql sql, Payment payment) throws SQLException {
        add(sql, UUID.nameUUIDFromBytes(("cancel " + payment.id()).getBytes(UTF_8)), payment, payment.amount(), true);
    }

    void addPart(Sql sql, UUID id, Payment payment, long amount) throws SQLException {
        add(sql, id, payment, amount, false);
    }

    /** Takes in Stripe's refund object, from a reply or a webhook. */
    void record(Sql sql, UUID id, JsonNode atStripe) throws SQLException {
        Payment.lock(sql, find(sql, id).payment());
        Refund refund = find(sql, id);
        Status status = Defect.REFUND_STATUS_UNREAD.planted() ? Status.DONE : statusOf(atStripe);
        if (status.compareTo(refund.status()) <= 0) {
            return;
        }
        sql.update("update refunds set status = ?, due_at = null where id = ?", status, id);
        if (status == Status.DONE) {
            outbox.add(
                    sql, refund.endsRental() ? Message.Type.CANCELLED : Message.Type.PART_REFUNDED, refund.payment());
        } else if (status == Status.FAILED) {
            outbox.add(sql, Message.Type.REFUND_FAILED, refund.payment());
        }
    }

    static Refund find(Sql sql, UUID id) throws SQLException {
        return sql.first(
                        row -> new Refund(
                                row.getObject(1, UUID.class),
                                row.getLong(2),
                                row.getBoolean(3),
                                Status.valueOf(row.getString(4))),
                        "select payment, amount, ends_rental, status from refunds where id = ?",
                        id)
                .orElseThrow(() -> new Unusable("There is no refund " + id));
    }

    private static Status statusOf(JsonNode atStripe) {
        return switch (atStripe.path("status").asText()) {
            case "succeeded" -> Status.DONE;
            case "failed", "canceled" -> Status.FAILED;
            default -> Status.PENDING;
        };
    }

    private static void add(Sql sql, UUID id, Payment payment, long amount, boolean endsRental) throws SQLException {
        sql.update(
                "insert into refunds (id, payment, amount, ends_rental, status) values (?, ?, ?, ?, 'NEW')"
                        + " on conflict do nothing",
                id,
                payment.id(),
                amount,
                endsRental);
    }
}
