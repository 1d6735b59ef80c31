package dev.chargeonce.gateway;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.gateway.LedgerEntry.Kind;
import dev.chargeonce.gateway.PendingRefunds.Webhook;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One Toss payment, from its checkout on. Toss calls a refund a cancel. */
final class TossPayment {
    private static final ZoneOffset KOREA = ZoneOffset.ofHours(9);

    /** Unlike Toss's other times, it has no offset. */
    private static final DateTimeFormatter WEBHOOK_TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSSSS", Locale.ROOT);

    private final Payment money;
    private final String orderId;
    private final String card;
    private final String currency;
    private final String requestedAt = now();
    private final List<ObjectNode> cancels = new ArrayList<>();
    private @Nullable String approvedAt;
    private String lastTransactionKey = Tokens.next("txn");
    private boolean aborted;

    TossPayment(Ledger ledger, Call checkout) {
        currency = requireNonNullElse(checkout.currency(), "KRW");
        money = ledger.open(Tokens.next("tgen"), checkout.positive("amount"), currency, checkout);
        orderId = checkout.required("orderId");
        card = checkout.optional("card").orElse("ok");
        if (!card.equals("ok") && !card.equals("declined")) {
            throw new IllegalArgumentException("card must be ok or declined, not " + card);
        }
    }

    Reply confirm(Call call) {
        if (card.equals("declined")) {
            aborted = true;
            money.decline(Kind.CHARGE, call);
            return TossDialect.error(403, "REJECT_CARD_PAYMENT", "The card was declined.");
        }
        if (!money.confirm(Kind.CHARGE, call)) {
            return TossDialect.error(400, "ALREADY_PROCESSED_PAYMENT", "This payment has already been processed.");
        }
        approvedAt = now();
        return Reply.ok(json());
    }

    Reply cancel(Call call, PendingRefunds pendingRefunds) {
        var reason = call.required("cancelReason");
        var transactionKey = Tokens.next("txn");
        long amount = call.positiveOr("cancelAmount", money.fullRefund());
        if (approved()
                && call.optional("refundableAmount")
                        .filter(believed -> !believed.equals(String.valueOf(money.refundable())))
                        .isPresent()) {
            return TossDialect.error(
                    400, "NOT_MATCHES_REFUNDABLE_AMOUNT", "The balance is " + money.refundable() + ".");
        }
        if (!money.refund(transactionKey, amount, call.currency(), call)) {
            return whyNot();
        }
        var cancel = Reply.object()
                .put("transactionKey", transactionKey)
                .put("cancelAmount", amount)
                .put("cancelReason", reason)
                .put("refundableAmount", money.refundable())
                .put("canceledAt", now())
                .put("cancelRequestId", call.optional("cancelRequestId").orElse(null));
        cancels.add(cancel);
        lastTransactionKey = transactionKey;
        boolean pending = pendingRefunds.defer(() -> statusChanged(cancel.put("cancelStatus", "DONE")));
        cancel.put("cancelStatus", pending ? "IN_PROGRESS" : "DONE");
        return Reply.ok(json());
    }

    private Reply whyNot() {
        if (!approved()) {
            return TossDialect.error(403, "NOT_CANCELABLE_PAYMENT", "This payment was never approved.");
        }
        return money.refundable() == 0
                ? TossDialect.error(400, "ALREADY_CANCELED_PAYMENT", "This payment has already been canceled.")
                : TossDialect.error(403, "NOT_CANCELABLE_AMOUNT", "Only " + money.refundable() + " is left to cancel.");
    }

    private Webhook statusChanged(ObjectNode cancel) {
        var event = Reply.object()
                .put("eventType", "CANCEL_STATUS_CHANGED")
                .put("createdAt", LocalDateTime.now(KOREA).format(WEBHOOK_TIME));
        event.set("data", cancel.deepCopy().put("paymentKey", key()).put("orderId", orderId));
        return new Webhook(event.toString(), Map.of());
    }

    ObjectNode json() {
        long vat = Math.round(money.amount() / 11.0);
        var json = Reply.object()
                .put("paymentKey", key())
                .put("orderId", orderId)
                .put("status", status())
                .put("mId", "chargeonce")
                .put("version", "2022-11-16")
                .put("type", "NORMAL")
                .put("orderName", orderId)
                .put("country", "KR")
                .put("useEscrow", false)
                .put("cultureExpense", false)
                .put("isPartialCancelable", true)
                .put("suppliedAmount", money.amount() - vat)
                .put("vat", vat)
                .put("taxFreeAmount", 0)
                .put("currency", currency)
                .put("method", "카드")
                .put("totalAmount", money.amount())
                .put("balanceAmount", approved() ? money.refundable() : money.amount())
                .put("requestedAt", requestedAt)
                .put("approvedAt", approvedAt)
                .put("lastTransactionKey", lastTransactionKey);
        return json.set("cancels", cancels.isEmpty() ? null : json.arrayNode().addAll(cancels));
    }

    private String status() {
        if (!approved()) {
            return aborted ? "ABORTED" : "IN_PROGRESS";
        }
        if (cancels.isEmpty()) {
            return "DONE";
        }
        return money.refundable() == 0 ? "CANCELED" : "PARTIAL_CANCELED";
    }

    private static String now() {
        return OffsetDateTime.now(KOREA).truncatedTo(ChronoUnit.SECONDS).format(DateTimeFormatter.ISO_OFFSET_DATE_TIME);
    }

    boolean sameCheckout(TossPayment other) {
        return money.amount() == other.money.amount() && card.equals(other.card);
    }

    boolean approved() {
        return approvedAt != null;
    }

    String key() {
        return money.id();
    }

    String orderId() {
        return orderId;
    }

    Payment money() {
        return money;
    }
}
