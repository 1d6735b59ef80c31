package dev.chargeonce.rental.billing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.rental.billing.Payment.Status;
import dev.chargeonce.rental.messaging.Message;
import dev.chargeonce.rental.messaging.Outbox;
import dev.chargeonce.rental.support.Defect;
import dev.chargeonce.rental.support.Sql;
import java.sql.SQLException;
import java.util.UUID;

/** The changes of a payment, which the caller has locked. Each may come twice, or late. */
final class Payments {
    private final Outbox outbox;
    private final Refunds refunds;

    Payments(Outbox outbox, Refunds refunds) {
        this.outbox = outbox;
        this.refunds = refunds;
    }

    void add(Sql sql, UUID rental, long amount, String card) throws SQLException {
        sql.update(
                "insert into payments (id, amount, card, status) values (?, ?, ?, 'NEW') on conflict do nothing",
                rental,
                amount,
                card);
    }

    /** A NEW payment may be on its way to Stripe, so it is seen through, and then voided or refunded. */
    void cancel(Sql sql, Payment payment) throws SQLException {
        sql.update(
                "update payments set cancel_wanted = true, due_at = case when ? then now() else due_at end where id = ?",
                payment.waiting(),
                payment.id());
        if (payment.status() == Status.PAID) {
            refunds.addWhole(sql, payment);
        }
    }

    void opened(Sql sql, Payment payment, JsonNode intent) throws SQLException {
        if (payment.status() == Status.NEW || Defect.STALE_SAVE.planted()) {
            sql.update(
                    "update payments set status = 'OPEN', intent = ?, client_secret = ?, attempts = 0, reported = false,"
                            + " due_at = case when cancel_wanted then now() end where id = ?",
                    intent.path("id").asText(),
                    intent.path("client_secret").asText(),
                    payment.id());
        }
    }

    void paid(Sql sql, Payment payment, JsonNode intent) throws SQLException {
        if (!payment.undecided()) {
            return;
        }
        sql.update(
                "update payments set status = 'PAID', intent = ?, due_at = null where id = ?",
                intent.path("id").asText(),
                payment.id());
        outbox.add(sql, Message.Type.PAID, payment.id());
        if (payment.cancelWanted()) {
            refunds.addWhole(sql, payment);
        }
    }

    /** In the browser the customer can try another card. A saved card has one try. */
    void cardFailed(Sql sql, Payment payment) throws SQLException {
        if (!payment.inBrowser()) {
            end(sql, payment, Status.DECLINED, Message.Type.DECLINED);
        } else if (payment.waiting() || Defect.LATE_FAILURE_DOWNGRADES.planted()) {
            sql.update("update payments set status = 'CARD_FAILED' where id = ?", payment.id());
        }
    }

    void voided(Sql sql, Payment payment) throws SQLException {
        end(sql, payment, Status.CANCELLED, Message.Type.CANCELLED);
    }

    private void end(Sql sql, Payment payment, Status status, Message.Type reply) throws SQLException {
        if (payment.undecided()) {
            sql.update("update payments set status = ?, due_at = null where id = ?", status, payment.id());
            outbox.add(sql, reply, payment.id());
        }
    }
}
