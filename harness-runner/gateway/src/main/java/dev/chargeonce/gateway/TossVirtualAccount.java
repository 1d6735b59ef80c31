package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;

/** A bank account that is made for one payment, and takes its deposit until a date. */
final class TossVirtualAccount {
    private static final long USUAL_HOURS = 7 * 24;
    private static final long MOST_HOURS = 90 * 24;

    private final String secret = Tokens.next("ps");
    private final String bank;
    private final String customerName;
    private Instant dueAt;

    TossVirtualAccount(Call call, Instant now) {
        bank = call.optional("bank").orElse("20");
        customerName = call.optional("customerName").orElse("고객");
        long hours = call.positiveOr("validHours", USUAL_HOURS);
        if (hours > MOST_HOURS) {
            throw new IllegalArgumentException("validHours must be at most " + MOST_HOURS);
        }
        dueAt = call.optional("dueDate").map(KoreanTime::parse).orElse(now.plus(Duration.ofHours(hours)));
    }

    void closeAt(Instant time) {
        dueAt = time;
    }

    boolean isOverdue(Instant now) {
        return !now.isBefore(dueAt);
    }

    /** Its deposit's webhook has the same one, which is all that shows that Toss sent it. */
    String secret() {
        return secret;
    }

    ObjectNode json(Instant now) {
        return Json.object()
                .put("accountType", "일반")
                .put("accountNumber", "X0000000000001")
                .put("bankCode", bank)
                .put("customerName", customerName)
                .put("dueDate", KoreanTime.format(dueAt))
                .put("refundStatus", "NONE")
                .put("expired", isOverdue(now))
                .put("settlementStatus", "INCOMPLETED")
                .putNull("refundReceiveAccount");
    }
}
