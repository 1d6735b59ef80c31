package dev.chargeonce.gateway;

import static dev.chargeonce.gateway.LedgerEntry.Kind.CHARGE;
import static dev.chargeonce.gateway.LedgerEntry.Kind.REFUND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.Map;
import org.junit.jupiter.api.Test;

class TossTest extends GatewayFixture {
    @Override
    String dialect() {
        return "toss";
    }

    private Answer post(String path, String key, Map<String, Object> body) throws Exception {
        return send("POST", path, key, JSON.writeValueAsString(body));
    }

    private String checkout(long amount, String card) throws Exception {
        return post("/checkout", null, Map.of("orderId", "order-1", "amount", amount, "card", card))
                .text("/paymentKey");
    }

    private Answer confirm(String paymentKey, long amount, String key) throws Exception {
        return post(
                "/v1/payments/confirm", key, Map.of("paymentKey", paymentKey, "orderId", "order-1", "amount", amount));
    }

    private Answer cancel(String paymentKey, long amount, String key) throws Exception {
        return post(
                "/v1/payments/" + paymentKey + "/cancel",
                key,
                Map.of("cancelReason", "품절 100%", "cancelAmount", amount));
    }

    @Test
    void aRepeatIsReplayedUnderItsKeyAndStoppedWithoutOne() throws Exception {
        var paymentKey = checkout(5000, "ok");
        var first = confirm(paymentKey, 5000, "k");

        assertThat(first.text("/status")).isEqualTo("DONE");
        assertThat(checkout(5000, "ok")).isEqualTo(paymentKey);
        assertThat(confirm(paymentKey, 1, "k")).isEqualTo(first);
        assertThat(ledger.stopped).isEmpty();
        assertThat(confirm(paymentKey, 5000, null).text("/code")).isEqualTo("ALREADY_PROCESSED_PAYMENT");
        assertThat(confirm(checkout(6000, "ok"), 6000, null).text("/code")).isEqualTo("DUPLICATED_ORDER_ID");
        assertThat(send("GET", "/v1/payments/orders/order-1", null, "")).isEqualTo(first);
        assertThat(ledger.moved)
                .extracting(LedgerEntry::kind, LedgerEntry::id)
                .containsExactly(tuple(CHARGE, paymentKey));
        assertThat(ledger.stopped).hasSize(2);
    }

    @Test
    void aDeclinedCardOrAnotherAmountMovesNothing() throws Exception {
        var paymentKey = checkout(5000, "declined");

        var answer = confirm(paymentKey, 5000, null);

        assertThat(answer.status()).isEqualTo(403);
        assertThat(answer.text("/code")).isEqualTo("REJECT_CARD_PAYMENT");
        assertThat(send("GET", "/v1/payments/" + paymentKey, null, "").text("/status"))
                .isEqualTo("ABORTED");
        assertThat(cancel(paymentKey, 1, null).text("/code")).isEqualTo("NOT_CANCELABLE_PAYMENT");
        assertThat(confirm(checkout(5000, "ok"), 4999, null).text("/code")).isEqualTo("INVALID_REQUEST");
        assertThat(send("POST", "/checkout", null, "{").status()).isEqualTo(400);
        assertThat(ledger.declined).hasSize(1);
        assertThat(ledger.moved).isEmpty();
    }

    @Test
    void partialCancelsStopAtTheChargeAndAKeyIsScopedToItsUrl() throws Exception {
        var paymentKey = checkout(5000, "ok");
        confirm(paymentKey, 5000, "k");

        assertThat(cancel(paymentKey, 2000, "k").text("/status")).isEqualTo("PARTIAL_CANCELED");
        assertThat(cancel(paymentKey, 2000, "k").text("/balanceAmount")).isEqualTo("3000");
        assertThat(cancel(paymentKey, 3001, null).text("/code")).isEqualTo("NOT_CANCELABLE_AMOUNT");
        assertThat(cancel(paymentKey, 3000, null).text("/status")).isEqualTo("CANCELED");
        assertThat(cancel(paymentKey, 1, null).text("/code")).isEqualTo("ALREADY_CANCELED_PAYMENT");
        assertThat(ledger.moved)
                .extracting(LedgerEntry::kind, entry -> entry.amount().units().longValueExact())
                .containsExactly(tuple(CHARGE, 5000L), tuple(REFUND, 2000L), tuple(REFUND, 3000L));
        assertThat(ledger.moved.get(1).requestText()).contains("order-1", "품절 100%");
        assertThat(ledger.stopped).hasSize(2);
    }

    @Test
    void aCancelThatStatesAnOldBalanceMovesNothing() throws Exception {
        var paymentKey = checkout(5000, "ok");
        confirm(paymentKey, 5000, null);
        String path = "/v1/payments/" + paymentKey + "/cancel";
        Map<String, Object> guarded = Map.of("cancelReason", "why", "cancelAmount", 1000, "refundableAmount", 5000);

        assertThat(post(path, null, guarded).text("/balanceAmount")).isEqualTo("4000");
        assertThat(post(path, null, guarded).text("/code")).isEqualTo("NOT_MATCHES_REFUNDABLE_AMOUNT");
        assertThat(ledger.moved).extracting(LedgerEntry::kind).containsExactly(CHARGE, REFUND);
    }

    @Test
    void aPendingCancelFinishesWithAWebhook() throws Exception {
        var paymentKey = checkout(5000, "ok");
        confirm(paymentKey, 5000, null);
        var path = "/v1/payments/" + paymentKey + "/cancel";
        // A Korean card's cancel is never pending, so only a scenario may ask for that.
        assertThat(gateway.oddAnswers("POST", path, "{}")).doesNotContain(OddAnswer.REFUND_PENDING);

        var answer = postJson(path, "{'cancelReason': 'why'}", OddAnswer.REFUND_PENDING);
        pass(DELAY);

        assertThat(answer.text("/cancels/0/cancelStatus")).isEqualTo("IN_PROGRESS");
        assertThat(send("GET", "/v1/payments/" + paymentKey, null, "").text("/cancels/0/cancelStatus"))
                .isEqualTo("DONE");
        assertThat(webhooks).hasSize(1);
        var event = JSON.readTree(webhooks.get(0).body());
        assertThat(event.path("eventType").asText()).isEqualTo("CANCEL_STATUS_CHANGED");
        assertThat(event.at("/data/transactionKey").asText()).isEqualTo(answer.text("/lastTransactionKey"));
    }
}
