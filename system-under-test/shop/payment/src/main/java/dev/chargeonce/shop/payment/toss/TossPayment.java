package dev.chargeonce.shop.payment.toss;

import dev.chargeonce.shop.payment.gateway.ChargeResult;
import dev.chargeonce.shop.payment.gateway.RefundResult;
import dev.chargeonce.shop.payment.gateway.UnknownOutcomeException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Toss's payment object, as far as the shop reads it. Toss calls a refund a cancel. */
record TossPayment(
        String paymentKey,
        String orderId,
        String status,
        long balanceAmount,
        @Nullable String lastTransactionKey,
        @Nullable List<Cancel> cancels) {
    record Cancel(String transactionKey, String cancelStatus, String cancelReason) {}

    /** The transaction key of the cancel that was made for this reason. */
    Optional<String> cancelFor(String reason) {
        return Stream.ofNullable(cancels)
                .flatMap(List::stream)
                .filter(cancel -> reason.equals(cancel.cancelReason()))
                .map(Cancel::transactionKey)
                .findFirst();
    }

    ChargeResult chargeResult() {
        return switch (status) {
            case "DONE", "PARTIAL_CANCELED", "CANCELED" -> new ChargeResult.Charged(paymentKey);
            case "ABORTED", "EXPIRED" -> new ChargeResult.Declined(status);
            default -> throw new UnknownOutcomeException("The payment is " + status);
        };
    }

    RefundResult refundResult(@Nullable String transactionKey) {
        Cancel cancel = Stream.ofNullable(cancels)
                .flatMap(List::stream)
                .filter(candidate -> candidate.transactionKey().equals(transactionKey))
                .findFirst()
                .orElseThrow(() -> new UnknownOutcomeException("The payment does not list " + transactionKey));
        return switch (cancel.cancelStatus()) {
            case "DONE" -> new RefundResult.Refunded(cancel.transactionKey());
            case "ABORTED" -> new RefundResult.Refused(cancel.cancelStatus());
            default -> new RefundResult.Pending(cancel.transactionKey());
        };
    }
}
