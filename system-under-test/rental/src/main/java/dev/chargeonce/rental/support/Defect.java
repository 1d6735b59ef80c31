package dev.chargeonce.rental.support;

import java.util.Arrays;
import java.util.Locale;

/** The mechanisms of reports.csv. At most one is planted. */
public enum Defect {
    NONE,
    CANCEL_WHILE_SETTLING,
    CLAIM_NEVER_RELEASED,
    FAILED_RECORD_COMMITTED,
    KEY_HAS_FRESH_TOKEN,
    LATE_FAILURE_DOWNGRADES,
    LISTENER_STARTS_LAZILY,
    PUBLISH_BEFORE_COMMIT,
    REFUND_CLICKED_TWICE,
    REFUND_STATUS_UNREAD,
    RELAY_CURSOR,
    RELAY_DIES,
    RELAY_GIVES_UP,
    RETRY_OVERTAKEN,
    SEND_NOT_AWAITED,
    STALE_SAVE,
    WEBHOOK_MARKED_FIRST;

    private static volatile Defect chosen = NONE;

    public static void plant(String name) {
        chosen = Arrays.stream(values())
                .filter(defect ->
                        defect.name().toLowerCase(Locale.ROOT).replace('_', '-').equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("reports.csv has no defect named " + name));
    }

    public boolean planted() {
        return this == chosen;
    }
}
