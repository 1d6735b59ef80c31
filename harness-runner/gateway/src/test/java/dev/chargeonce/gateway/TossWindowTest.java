package dev.chargeonce.gateway;

import static dev.chargeonce.gateway.CustomerAction.DEPOSIT;
import static dev.chargeonce.gateway.CustomerAction.FAIL;
import static dev.chargeonce.gateway.CustomerAction.LEAVE;
import static dev.chargeonce.gateway.CustomerAction.PAY;
import static dev.chargeonce.gateway.CustomerAction.SAVE_CARD;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TossWindowTest extends GatewayFixture {
    @Override
    String dialect() {
        return "toss";
    }

    @Override
    List<String> events() {
        return List.of("*");
    }

    private Answer confirm(Answer landing) throws Exception {
        return postJson("/v1/payments/confirm", landing.json().toString());
    }

    @Test
    void moneyMovesOnlyOnceTheServiceConfirmsInTime() throws Exception {
        var failed = customer(FAIL, "order-1", "'amount': 5000, 'failUrl': 'http://shop/fail'");
        assertThat(failed.text("/returnPath")).startsWith("/fail?code=");
        assertThat(webhook("PAYMENT_STATUS_CHANGED").text("/data/failure/code")).isEqualTo(failed.text("/code"));

        var approved = customer(PAY, "order-1", "'successUrl': 'http://shop/ok'");
        var late = customer(PAY, "order-2", "'amount': 1");
        assertThat(approved.text("/returnPath"))
                .endsWith("orderId=order-1&paymentKey=" + approved.text("/paymentKey") + "&amount=5000");
        assertThat(ledger.moved).isEmpty();
        var done = confirm(approved);
        delivered();
        pass(Duration.ofMinutes(10));

        assertThat(done.text("/receipt/url")).isNotEmpty();
        assertThat(done.text("/card/amount")).isEqualTo("5000");
        assertThat(customer(PAY, "order-1", "'successUrl': 'http://shop/ok'")).isEqualTo(approved);
        assertThat(webhooks)
                .singleElement()
                .satisfies(webhook -> assertThat(webhook.text("/data/status")).isEqualTo("EXPIRED"));
        assertThat(confirm(late).text("/code")).isEqualTo("NOT_FOUND_PAYMENT_SESSION");
        assertThat(moves()).containsExactly("CHARGE 5000");
    }

    @Test
    void aWindowThatIsLeftExpiresAndItsWebhookIsRetriedSevenTimes() throws Exception {
        endpoint = webhook -> 500;
        customer(LEAVE, "order-1", "'amount': 1");
        pass(Duration.ofMinutes(30));

        var gaps = new ArrayList<Long>();
        for (var gap = gateway.untilNextRetry(); gap.isPresent(); gap = gateway.untilNextRetry()) {
            gaps.add(gap.get().toMinutes());
            pass(gap.get());
        }

        assertThat(gaps).containsExactly(1L, 4L, 16L, 64L, 256L, 1024L, 4096L);
        assertThat(webhooks).hasSize(8);
        assertThat(customer(PAY, "order-1", "").text("/status")).isEqualTo("closed");
    }

    @Test
    void aVirtualAccountIsPaidByItsDeposit() throws Exception {
        var issued = confirm(customer(PAY, "order-1", "'amount': 5000, 'method': 'transfer'"));
        var cancel = "/v1/payments/" + issued.text("/paymentKey") + "/cancel";
        assertThat(issued.text("/status")).isEqualTo("WAITING_FOR_DEPOSIT");
        assertThat(ledger.moved).isEmpty();
        delivered();

        assertThat(customer(DEPOSIT, "order-1", "").text("/status")).isEqualTo("paid");

        var deposit = webhook("DEPOSIT_CALLBACK");
        assertThat(deposit.text("/status") + deposit.text("/secret")).isEqualTo("DONE" + issued.text("/secret"));
        assertThat(postJson(cancel, "{'cancelReason': 'why'}").text("/message")).contains("refundReceiveAccount");
        postJson(cancel, "{'cancelReason': 'why', 'refundReceiveAccount': {'accountNumber': '1'}}");
        assertThat(moves()).containsExactly("CHARGE 5000", "REFUND 5000");
    }

    @Test
    void aVirtualAccountThatIsOverdueOrCancelledTakesNoDeposit() throws Exception {
        var account = "{'orderId': '%s', 'amount': 1, 'bank': '20', 'customerName': 'a', 'validHours': 1}";
        var key =
                postJson("/v1/virtual-accounts", account.formatted("cancelled")).text("/paymentKey");
        postJson("/v1/virtual-accounts", account.formatted("overdue"));

        assertThat(postJson("/v1/payments/" + key + "/cancel", "{'cancelReason': 'why'}")
                        .text("/status"))
                .isEqualTo("CANCELED");
        assertThat(customer(DEPOSIT, "cancelled", "").text("/status")).isEqualTo("closed");
        pass(Duration.ofHours(1));
        assertThat(customer(DEPOSIT, "overdue", "").text("/status")).isEqualTo("closed");
        assertThat(ledger.moved).isEmpty();
    }

    @Test
    void aBillingKeyPaysEachOrderOnce() throws Exception {
        var issue = "/v1/billing/authorizations/issue";
        var good = "/v1/billing/"
                + postJson(issue, customer(SAVE_CARD, "c1", "").json().toString())
                        .text("/billingKey");
        var bad = "/v1/billing/"
                + postJson(
                                issue,
                                customer(SAVE_CARD, "c1", "'card': 'declined'")
                                        .json()
                                        .toString())
                        .text("/billingKey");
        var order = "{'customerKey': '%s', 'orderId': 'o1', 'amount': 900}";

        assertThat(postJson(bad, order.formatted("c1")).text("/code")).isEqualTo("REJECT_CARD_PAYMENT");
        assertThat(postJson(good, order.formatted("c2")).text("/code")).isEqualTo("NOT_MATCHES_CUSTOMER_KEY");
        assertThat(postJson(good, order.formatted("c1")).text("/type")).isEqualTo("BILLING");
        assertThat(postJson(good, order.formatted("c1")).text("/code")).isEqualTo("DUPLICATED_ORDER_ID");
        assertThat(moves()).containsExactly("CHARGE 900");
        assertThat(ledger.stopped).hasSize(1);
    }

    @Test
    void dollarsAreExactAndTheirCancelCanFail() throws Exception {
        var done = confirm(customer(PAY, "order-1", "'minorAmount': 30, 'currency': 'USD'"));
        var cancel = "/v1/payments/" + done.text("/paymentKey") + "/cancel";
        assertThat(gateway.oddAnswers("POST", cancel, "{}")).contains(OddAnswer.REFUND_FAILS);

        assertThat(postJson(cancel, "{'cancelReason': 'why', 'cancelAmount': 0.105}")
                        .status())
                .isEqualTo(400);
        assertThat(postJson(cancel, "{'cancelReason': 'why', 'cancelAmount': 0.1}")
                        .text("/balanceAmount"))
                .isEqualTo("0.2");
        postJson(
                cancel,
                "{'cancelReason': 'why', 'cancelAmount': 0.20, 'refundableAmount': 0.20}",
                OddAnswer.REFUND_FAILS);
        pass(DELAY);

        assertThat(webhook("CANCEL_STATUS_CHANGED").text("/data/cancelStatus")).isEqualTo("ABORTED");
        assertThat(get("/v1/payments/orders/order-1").text("/balanceAmount")).isEqualTo("0.2");
        assertThat(moves()).containsExactly("CHARGE 30", "REFUND 10");
    }
}
