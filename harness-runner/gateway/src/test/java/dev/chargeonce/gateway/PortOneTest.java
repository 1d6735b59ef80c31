package dev.chargeonce.gateway;

import static dev.chargeonce.gateway.CustomerAction.DEPOSIT;
import static dev.chargeonce.gateway.CustomerAction.FAIL;
import static dev.chargeonce.gateway.CustomerAction.PAY;
import static dev.chargeonce.gateway.CustomerAction.SAVE_CARD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class PortOneTest extends GatewayFixture {
    @Override
    String dialect() {
        return "portone";
    }

    @Override
    List<String> events() {
        return List.of("Transaction.*");
    }

    @Test
    void theWindowItselfChargesAndHoldsToTheRegisteredAmount() throws Exception {
        postJson("/payments/p1/pre-register", "{'totalAmount': 5000}");
        assertThat(customer(PAY, "p1", "'amount': 1").text("/status")).isEqualTo("failed");
        assertThat(get("/payments/p1").text("/status")).isEqualTo("FAILED");
        assertThat(delivered()).containsExactly("Transaction.Failed");

        var paid = customer(PAY, "p1", "'amount': 5000, 'successUrl': 'http://shop/back'");

        assertThat(paid.text("/returnPath")).startsWith("/back?paymentId=p1");
        assertThat(customer(PAY, "p1", "'amount': 5000, 'successUrl': 'http://shop/back'"))
                .isEqualTo(paid);
        assertThat(customer(FAIL, "p1", "").text("/status")).isEqualTo("closed");
        assertThat(delivered()).containsExactlyInAnyOrder("Transaction.Ready", "Transaction.Paid");
        assertThat(moves()).containsExactly("CHARGE 5000");
    }

    @Test
    void aCancellationCountsInTheStatusOnlyOnceItSucceeds() throws Exception {
        customer(PAY, "p1", "'amount': 5000");
        delivered();
        var failing = postJson("/payments/p1/cancel", "{'reason': 'why'}", OddAnswer.REFUND_FAILS);
        assertThat(failing.text("/cancellation/status")).isEqualTo("REQUESTED");
        assertThat(get("/payments/p1").text("/status")).isEqualTo("PAID");
        pass(DELAY);

        var guarded = "{'reason': 'why', 'amount': 1000, 'currentCancellableAmount': 5000}";
        assertThat(postJson("/payments/p1/cancel", guarded).text("/cancellation/status"))
                .isEqualTo("SUCCEEDED");
        assertThat(postJson("/payments/p1/cancel", guarded).text("/type"))
                .isEqualTo("CANCELLABLE_AMOUNT_CONSISTENCY_BROKEN");

        assertThat(get("/payments/p1").text("/cancellations/0/status")).isEqualTo("FAILED");
        assertThat(delivered()).containsExactlyInAnyOrder("Transaction.CancelPending", "Transaction.PartialCancelled");
        assertThat(moves()).containsExactly("CHARGE 5000", "REFUND 1000");
    }

    @Test
    void aClosedVirtualAccountTakesNoDeposit() throws Exception {
        for (var id : List.of("open", "closed")) {
            assertThat(customer(PAY, id, "'amount': 7, 'method': 'transfer'").text("/status"))
                    .isEqualTo("pending");
        }
        postJson("/payments/closed/virtual-account/close", "");

        assertThat(customer(DEPOSIT, "closed", "").text("/status")).isEqualTo("closed");
        assertThat(customer(DEPOSIT, "open", "").text("/status")).isEqualTo("paid");
        assertThat(moves()).containsExactly("CHARGE 7");
    }

    @Test
    void aDeclinedBillingKeyGetsA502ThatIsFinal() throws Exception {
        var key = customer(SAVE_CARD, "c1", "'card': 'declined'").text("/billingKey");
        var order = "{'billingKey': '%s', 'orderName': 'Tea', 'amount': {'total': 9}, 'currency': 'KRW'}";

        var declined = postJson("/payments/p1/billing-key", order.formatted(key));

        assertThat(declined.status() + " " + declined.text("/type")).isEqualTo("502 PG_PROVIDER");
        assertThat(postJson("/payments/p1/billing-key", order.formatted("from-before-the-run"))
                        .status())
                .isEqualTo(200);
        assertThat(moves()).containsExactly("CHARGE 9");
        assertThatThrownBy(() -> Gateway.start(new GatewaySettings("portone", null, "not base64!"), ledger))
                .hasMessageContaining("Base64");
    }
}
