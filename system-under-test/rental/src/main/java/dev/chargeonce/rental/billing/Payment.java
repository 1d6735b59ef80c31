package dev.chargeonce.rental.billing;

import dev.chargeonce.rental.messaging.Unusable;
import dev.chargeonce.rental.support.Sql;
import java.sql.SQLException;
import java.util.UUID;

/** A row of payments. Its id is the rental's. */
record Payment(UUID id, long amount, String card, Status status, String intent, boolean cancelWanted, long createdAt) {
    enum Status {
        /** Stripe may or may not have an intent. */
        NEW,
        /** The intent waits for the customer or the bank, and a webhook will tell. */
        OPEN,
        /** As OPEN, after a card has failed in the browser. */
        CARD_FAILED,
        PAID,
        DECLINED,
        CANCELLED
    }

    static Payment lock(Sql sql, UUID id) throws SQLException {
        return sql.first(
                        row -> new Payment(
                                id,
                                row.getLong(1),
                                row.getString(2),
                                Status.valueOf(row.getString(3)),
                                row.getString(4),
                                row.getBoolean(5),
                                row.getLong(6)),
                        "select amount, card, status, intent, cancel_wanted, extract(epoch from created_at)::bigint"
                                + " from payments where id = ? for update",
                        id)
                .orElseThrow(() -> new Unusable("There is no payment " + id));
    }

    boolean inBrowser() {
        return card.isEmpty();
    }

    boolean waiting() {
        return status == Status.OPEN || status == Status.CARD_FAILED;
    }

    boolean undecided() {
        return status == Status.NEW || waiting();
    }
}
