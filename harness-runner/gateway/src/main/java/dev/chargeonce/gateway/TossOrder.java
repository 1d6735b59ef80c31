package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.AmountUnit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;

/** What a Toss payment is for, and the parts of its JSON that follow from that and from its money. */
record TossOrder(
        String id, String name, String currency, boolean byBillingKey, JsonNode metadata, Instant requestedAt) {
    /** The total has 10% VAT in it. */
    private static final BigDecimal TOTAL_PER_VAT = BigDecimal.valueOf(11);

    private static final String NULLS =
            "cancels cashReceipt cashReceipts discount easyPay giftCertificate mobilePhone transfer";

    static TossOrder read(String id, Call call, boolean byBillingKey, Instant now) {
        return new TossOrder(
                id,
                call.optional("orderName").orElse(id),
                Visit.currencyOf(call),
                byBillingKey,
                call.parameters().path("metadata"),
                now);
    }

    /** Toss counts in won or dollars, not in cents. */
    BigDecimal written(Amount amount) {
        return Json.plain(AmountUnit.MAJOR.write(amount, currency));
    }

    Amount amount(Call call, String field) {
        return call.amount(field, AmountUnit.MAJOR, currency);
    }

    ObjectNode paymentJson(Payment money) {
        var vat = new Amount(money.amount().units().divide(TOTAL_PER_VAT, 0, RoundingMode.HALF_UP));
        var balance = switch (money.state()) {
            case CHARGED -> money.refundable();
            case CANCELLED -> Amount.ZERO;
            case OPEN, AUTHORIZED -> money.amount();
        };
        var json = Json.object()
                .put("paymentKey", money.id())
                .put("orderId", id)
                .put("mId", "chargeonce")
                .put("version", "2022-11-16")
                .put("type", byBillingKey ? "BILLING" : "NORMAL")
                .put("orderName", name)
                .put("country", "KR")
                .put("useEscrow", false)
                .put("cultureExpense", false)
                .put("isPartialCancelable", true)
                .put("suppliedAmount", written(money.amount().minus(vat)))
                .put("vat", written(vat))
                .put("taxFreeAmount", 0)
                .put("taxExemptionAmount", 0)
                .put("currency", currency)
                .put("totalAmount", written(money.amount()))
                .put("balanceAmount", written(balance))
                .put("requestedAt", KoreanTime.format(requestedAt));
        json.putObject("checkout").put("url", "https://pay.toss.invalid/checkout/" + money.id());
        json.set("metadata", metadata.isObject() ? metadata : null);
        money.refunds().forEach(refund -> json.withArrayProperty("cancels").add(cancelJson(refund)));
        return Json.withNulls(json, NULLS);
    }

    ObjectNode cancelJson(Refund refund) {
        return Json.object()
                .put("transactionKey", refund.id())
                .put("cancelAmount", written(refund.amount()))
                .put("cancelReason", refund.parameters().path("cancelReason").asText(""))
                .put("refundableAmount", written(refund.balanceAfter()))
                .put("taxFreeAmount", 0)
                .put("taxExemptionAmount", 0)
                .put("easyPayDiscountAmount", 0)
                .putNull("receiptKey")
                .put("canceledAt", KoreanTime.format(refund.acceptedAt()))
                .put(
                        "cancelRequestId",
                        refund.parameters().path("cancelRequestId").asText(null))
                .put(
                        "cancelStatus",
                        switch (refund.status()) {
                            case PENDING -> "IN_PROGRESS";
                            case SUCCEEDED -> "DONE";
                            case FAILED -> "ABORTED";
                        });
    }

    ObjectNode cardJson(Amount amount) {
        return savedCardJson()
                .put("amount", written(amount))
                .put("installmentPlanMonths", 0)
                .put("approveNo", "00000000")
                .put("useCardPoint", false)
                .put("acquireStatus", "READY")
                .put("isInterestFree", false)
                .putNull("interestPayer");
    }

    static ObjectNode savedCardJson() {
        return Json.object()
                .put("issuerCode", "61")
                .put("acquirerCode", "61")
                .put("number", "43301234****123*")
                .put("cardType", "신용")
                .put("ownerType", "개인");
    }
}
