package dev.chargeonce.rental.desk;

import dev.chargeonce.rental.messaging.Message;
import dev.chargeonce.rental.messaging.Outbox;
import dev.chargeonce.rental.messaging.Unusable;
import dev.chargeonce.rental.support.Defect;
import dev.chargeonce.rental.support.Json;
import dev.chargeonce.rental.support.Refusal;
import dev.chargeonce.rental.support.Sql;
import java.sql.SQLException;
import java.util.Optional;
import java.util.UUID;

/** The saga of a rental. Each change holds the rental's row. */
final class Rentals {
    private static final int EARLY_RETURN_PERCENT = 40;

    private enum Status {
        BOOKED,
        CONFIRMED,
        DECLINED,
        CANCELLING,
        CANCELLED,
        RETURNING,
        RETURNED,
        REFUND_FAILED
    }

    private record Rental(Status status, long price) {}

    private final Outbox outbox;

    Rentals(Outbox outbox) {
        this.outbox = outbox;
    }

    UUID book(Sql sql, String key, Booking booking) throws SQLException {
        UUID id = UUID.randomUUID();
        int inserted = sql.update(
                "insert into rentals (id, request_key, bike, price, card, status) values (?, ?, ?, ?, ?, 'BOOKED')"
                        + " on conflict (request_key) do nothing",
                id,
                key,
                booking.bike(),
                booking.price(),
                booking.card());
        if (inserted == 0) {
            return sql.first(
                            row -> row.getObject(1, UUID.class),
                            "select id from rentals where request_key = ? and bike = ? and price = ? and card = ?",
                            key,
                            booking.bike(),
                            booking.price(),
                            booking.card())
                    .orElseThrow(() -> new Refusal(422, "This key was used for another rental"));
        }
        sql.update("insert into bike_moves values (?, 'HELD')", id);
        outbox.add(
                sql,
                Message.Type.CHARGE,
                id,
                Json.object().put("amount", booking.price()).put("card", booking.card()));
        return id;
    }

    void cancel(Sql sql, UUID id) throws SQLException {
        switch (requested(sql, id).status()) {
            case BOOKED, CONFIRMED -> {
                move(sql, id, Status.CANCELLING);
                outbox.add(sql, Message.Type.CANCEL, id);
            }
            case RETURNING, RETURNED -> throw new Refusal(422, "The bike has been ridden");
            case CANCELLING, CANCELLED, DECLINED, REFUND_FAILED -> {}
        }
    }

    void returnEarly(Sql sql, UUID id) throws SQLException {
        Rental rental = requested(sql, id);
        Status status = rental.status();
        boolean repeat = status == Status.RETURNING || status == Status.RETURNED || status == Status.REFUND_FAILED;
        if (repeat && !Defect.REFUND_CLICKED_TWICE.planted()) {
            return;
        }
        if (!repeat && status != Status.CONFIRMED) {
            throw new Refusal(422, "The rental is " + status);
        }
        move(sql, id, Status.RETURNING);
        outbox.add(
                sql,
                Message.Type.REFUND_PART,
                id,
                Json.object()
                        .put("refund", UUID.randomUUID().toString())
                        .put("amount", rental.price() * EARLY_RETURN_PERCENT / 100));
    }

    void cancelUnpaid(Sql sql) throws SQLException {
        for (UUID id : sql.list(
                row -> row.getObject(1, UUID.class),
                "select id from rentals where status = 'BOOKED' and created_at < now() - interval '30 minutes'"
                        + " limit 100 for update skip locked")) {
            cancel(sql, id);
        }
    }

    void onReply(Sql sql, Message reply) throws SQLException {
        UUID id = reply.rental();
        Status status = lock(sql, id)
                .orElseThrow(() -> new Unusable("There is no rental " + id))
                .status();
        switch (reply.type()) {
            case PAID -> {
                if (status == Status.BOOKED) {
                    move(sql, id, Status.CONFIRMED);
                }
            }
            case DECLINED, CANCELLED -> {
                if (status == Status.BOOKED || status == Status.CANCELLING) {
                    move(sql, id, reply.type() == Message.Type.DECLINED ? Status.DECLINED : Status.CANCELLED);
                    sql.update("insert into bike_moves values (?, 'FREED')", id);
                }
            }
            case PART_REFUNDED -> {
                if (status == Status.RETURNING) {
                    move(sql, id, Status.RETURNED);
                }
            }
            case REFUND_FAILED -> move(sql, id, Status.REFUND_FAILED);
            case STUCK -> sql.update("update rentals set needs_operator = true where id = ?", id);
            case CHARGE, CANCEL, REFUND_PART -> throw new Unusable(reply.type() + " is not a reply");
        }
    }

    private static Rental requested(Sql sql, UUID id) throws SQLException {
        return lock(sql, id).orElseThrow(() -> new Refusal(404, "There is no rental " + id));
    }

    private static Optional<Rental> lock(Sql sql, UUID id) throws SQLException {
        return sql.first(
                row -> new Rental(Status.valueOf(row.getString(1)), row.getLong(2)),
                "select status, price from rentals where id = ? for update",
                id);
    }

    private static void move(Sql sql, UUID id, Status status) throws SQLException {
        // Billing has not moved on just because the desk has asked for something more.
        boolean answered = status != Status.CANCELLING && status != Status.RETURNING;
        sql.update(
                "update rentals set status = ?, needs_operator = needs_operator and not ? where id = ?",
                status,
                answered,
                id);
    }
}
