package dev.chargeonce.gateway;

import static dev.chargeonce.gateway.LedgerEntry.Kind.REFUND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.stripe.model.Refund;
import com.stripe.param.RefundCreateParams;
import com.stripe.param.RefundListParams;
import java.util.Collections;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

class StripeRefundsTest extends StripeFixture {
    @Test
    void racingRefundsStopAtTheCharge() throws Exception {
        var id = charge("k").getId();

        threads.invokeAll(Collections.<Callable<Refund>>nCopies(16, () -> refund(id, 1000L)));

        assertThat(ledger.moved)
                .filteredOn(entry -> entry.kind() == REFUND)
                .hasSize(4)
                .allMatch(entry -> id.equals(entry.parentId()));
        assertThat(ledger.stopped).hasSize(12);
    }

    @Test
    void refundsAreListedByPaymentInPages() throws Exception {
        var intent = charge("k");
        var part = refund(intent.getId(), 200L);
        refund(charge("other").getId(), null);
        var rest = refunds.create(
                RefundCreateParams.builder().setCharge(intent.getLatestCharge()).build());

        assertThat(rest.getAmount()).isEqualTo(4000);
        assertThatThrownBy(() -> refund(intent.getId(), null)).hasMessageContaining("charge_already_refunded");
        assertThat(ledger.stopped)
                .extracting(entry -> entry.amount().units().longValueExact())
                .containsExactly(4200L);
        var pages = refunds.list(RefundListParams.builder()
                .setPaymentIntent(intent.getId())
                .setLimit(1L)
                .build());
        assertThat(pages.autoPagingIterable()).containsExactly(rest, part);
    }

    @Test
    void aPendingRefundCountsAtOnceAndEndsWithOneWebhook() throws Exception {
        var id = charge("k").getId();
        var pending = send("POST", "/v1/refunds", null, "amount=1&payment_intent=" + id, OddAnswer.REFUND_PENDING);

        assertThat(pending.text("/status")).isEqualTo("pending");
        assertThat(refund(id, 2L).getStatus()).isEqualTo("succeeded");
        assertThat(moves()).containsExactly("CHARGE 4200", "REFUND 1", "REFUND 2");
        assertThat(gateway.idle()).isFalse();

        pass(DELAY);

        var finished = refunds.retrieve(pending.text("/id"));
        assertThat(finished.getStatus()).isEqualTo("succeeded");
        assertThat(objectOf("refund.updated", Refund.class)).isEqualTo(finished);
        // An endpoint that lists no types hears of nothing that a reply has told.
        assertThat(delivered()).containsExactly("refund.updated");
    }

    @Test
    void aRefundThatFailsHoldsItsPartButNeverMovesMoney() throws Exception {
        var id = charge("k").getId();
        send("POST", "/v1/refunds", null, "payment_intent=" + id, OddAnswer.REFUND_FAILS);
        assertThatThrownBy(() -> refund(id, 1L)).hasMessageContaining("charge_already_refunded");

        pass(DELAY);

        assertThat(objectOf("refund.failed", Refund.class).getFailureReason()).isNotEmpty();
        assertThat(moves()).containsExactly("CHARGE 4200");
        assertThat(refund(id, null).getAmount()).isEqualTo(4200);
        assertThat(moves()).containsExactly("CHARGE 4200", "REFUND 4200");
    }

    @Test
    void theTestCardsRefundClaimsSuccessAndThenFails() throws Exception {
        var refund = refund(intents.create(pay("pm_card_refundFail").build()).getId(), null);
        assertThat(refund.getStatus()).isEqualTo("succeeded");

        pass(DELAY);

        assertThat(refunds.retrieve(refund.getId()).getStatus()).isEqualTo("failed");
        assertThat(moves()).containsExactly("CHARGE 4200");
    }

    @Test
    void aChargesIdIsNoIntentsId() throws Exception {
        var intent = charge("k");

        assertThatThrownBy(() -> refund(intent.getLatestCharge(), null)).hasMessageContaining("resource_missing");
        assertThat(send("POST", "/v1/refunds", null, "charge=" + intent.getId()).status())
                .isEqualTo(404);
    }
}
