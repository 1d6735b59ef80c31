package dev.chargeonce.gateway;

import static dev.chargeonce.gateway.LedgerEntry.Kind.CHARGE;
import static dev.chargeonce.gateway.LedgerEntry.Kind.REFUND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.stripe.model.Refund;
import com.stripe.net.Webhook;
import com.stripe.param.RefundCreateParams;
import com.stripe.param.RefundListParams;
import java.time.Duration;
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
    void aPendingRefundFinishesWithASignedWebhook() throws Exception {
        gateway.answerRefundsAsPending(Duration.ZERO);
        var refund = refund(charge("k").getId(), null);
        await().atMost(PATIENCE).until(gateway::idle);

        assertThat(refund.getStatus()).isEqualTo("pending");
        assertThat(webhooks).hasSize(1);
        var event =
                Webhook.constructEvent(webhooks.get(0).body(), webhooks.get(0).signature(), SECRET);
        var finished = refunds.retrieve(refund.getId());
        assertThat(finished.getStatus()).isEqualTo("succeeded");
        assertThat(event.getType()).isEqualTo("refund.updated");
        assertThat(event.getDataObjectDeserializer().getObject()).hasValue(finished);
    }

    @Test
    void aLostWebhookStaysLost() throws Exception {
        gateway.answerRefundsAsPending(Duration.ZERO);
        var id = charge("k").getId();
        refund(id, 1L);
        await().atMost(PATIENCE).until(gateway::idle);

        // The second goes over a reused connection, which is where HTTP clients retry unasked.
        dropWebhooks = true;
        refund(id, 1L);
        await().atMost(PATIENCE).until(gateway::idle);

        assertThat(webhooks).hasSize(2);
    }

    @Test
    void aPendingRefundCountsAtOnceAndKeepsTheGatewayBusy() throws Exception {
        var id = charge("k").getId();
        gateway.answerRefundsAsPending(Duration.ofHours(1));
        var pending = refund(id, 1L);
        gateway.answerRefundsAtOnce();

        assertThat(refund(id, 1L).getStatus()).isEqualTo("succeeded");
        assertThat(refunds.retrieve(pending.getId()).getStatus()).isEqualTo("pending");
        assertThat(ledger.moved).extracting(LedgerEntry::kind).containsExactly(CHARGE, REFUND, REFUND);
        assertThat(gateway.idle()).isFalse();
    }
}
