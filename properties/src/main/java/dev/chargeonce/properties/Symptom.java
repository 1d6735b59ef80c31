package dev.chargeonce.properties;

import dev.chargeonce.history.Labels;

/**
 * What a violation looks like, without what differs from order to order, such as ids, amounts and counts. Nights are
 * compared by this.
 *
 * @param about what tells two symptoms of a kind apart, such as the name of an effect; often empty
 */
public record Symptom(String property, Kind kind, String about) {
    /** These names are stored in results and trends. */
    public enum Kind {
        CHARGED_AGAIN,
        EXTRA_PAYMENT_ROWS,
        NEVER_CHARGED,
        NO_PAYMENT_ROW,
        AUTHORIZATION_LEFT_OPEN,
        NEAR_MISS,

        REFUNDED_UNASKED,
        REFUNDED_AGAIN,
        PART_REFUNDED_AGAIN,
        EXTRA_REFUND_ROWS,
        REFUND_MISSING,
        PROMISED_TOO_MUCH,
        REFUND_ROWS_MISSING,

        WRONG_CURRENCY,
        WRONG_CHARGE,
        WRONG_REFUND,
        FINER_THAN_MINOR_UNIT,
        REFUNDED_MORE_THAN_CHARGED,

        MONEY_KEPT,
        PAID_WITHOUT_MONEY,
        ROWS_DIFFER_FROM_LEDGER,
        ACCEPTED_BUT_MISSING,
        REFUSED_BUT_PAID,
        CANCELLED_BUT_PAID,
        OUTCOME_CHANGED,

        ORDERS_MERGED,
        SEVERAL_ORDERS,
        OTHER_BODY_ACCEPTED,
        ACCEPTED_AND_REFUSED,
        FRESH_KEY_REFUSED,

        EFFECT_REPEATED,
        EFFECT_UNDONE_TOO_OFTEN,
        EFFECT_OF_ANOTHER_FLOW,
        EFFECT_WITHOUT_ORDER,
        EFFECT_MISSING,
        EFFECT_WRONGLY_UNDONE,
        EFFECT_NOT_UNDONE,
        EFFECT_NOT_KEPT,

        EVENT_LOST,
        EVENT_WITHOUT_ROW,
        EVENT_OUT_OF_ORDER,

        ORDER_STUCK,
        SYSTEM_STUCK,
        QUERY_RETURNED_ROWS,
        LATE_MONEY,
        LATE_CHANGE,
        REFUNDS_DO_NOT_ADD_UP,
        OVERSOLD
    }

    public Symptom(String property, Kind kind) {
        this(property, kind, "");
    }

    /** As it is stored, for example {@code effect-once/effect-repeated/stock}. */
    @Override
    public String toString() {
        return property + "/" + Labels.of(kind) + (about.isEmpty() ? "" : "/" + about);
    }
}
