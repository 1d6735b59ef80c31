package dev.chargeonce.gateway;

import static dev.chargeonce.gateway.LedgerEntry.Kind.AUTHORIZATION;
import static dev.chargeonce.gateway.LedgerEntry.Kind.CAPTURE;
import static dev.chargeonce.gateway.LedgerEntry.Kind.CHARGE;
import static dev.chargeonce.gateway.LedgerEntry.Kind.VOID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.stripe.exception.CardException;
import com.stripe.exception.IdempotencyException;
import com.stripe.exception.InvalidRequestException;
import com.stripe.exception.StripeException;
import com.stripe.model.PaymentIntent;
import com.stripe.param.PaymentIntentCaptureParams;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class StripeTest extends StripeFixture {
    @Test
    void aRepeatedKeyGetsTheFirstReplyAndAFreshKeyChargesAgain() throws Exception {
        var first = charge("k1");
        var repeat = charge("k1");
        var fresh = charge("k2");

        assertThat(first.getStatus()).isEqualTo("succeeded");
        assertThat(first.getId()).matches("pi_[A-Za-z0-9]{24}");
        assertThat(first.getMetadata()).containsEntry("order", "주문 7&8");
        assertThat(repeat).isEqualTo(first);
        assertThat(repeat.getLastResponse().headers().firstValue("Idempotent-Replayed"))
                .hasValue("true");
        assertThat(ledger.moved)
                .extracting(
                        LedgerEntry::kind,
                        LedgerEntry::id,
                        entry -> entry.amount().units().longValueExact(),
                        LedgerEntry::idempotencyKey)
                .containsExactly(tuple(CHARGE, first.getId(), 4200L, "k1"), tuple(CHARGE, fresh.getId(), 4200L, "k2"));
        assertThat(ledger.moved.get(0).requestText()).contains("주문 7&8", "k1").doesNotContain("sk_test");
        assertThat(ledger.stopped).isEmpty();
        assertThat(intents.list().getData()).containsExactly(fresh, first);
    }

    @Test
    void aKeyIsBoundToItsFirstValidRequest() throws Exception {
        assertThatThrownBy(
                        () -> intents.create(pay("pm_card_visa").setAmount(-1L).build(), key("k")))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContaining("amount");
        var id = charge("k").getId();

        assertThatThrownBy(
                        () -> intents.create(pay("pm_card_visa").setAmount(1L).build(), key("k")))
                .isInstanceOf(IdempotencyException.class);
        assertThatThrownBy(() -> intents.cancel(id, key("k"))).isInstanceOf(IdempotencyException.class);
        assertThatThrownBy(() -> charge("k".repeat(256))).hasMessageContaining("255");
        assertThat(ledger.moved).hasSize(1);
    }

    @Test
    void aKeyInProgressGets409() throws Exception {
        var release = new CompletableFuture<Void>().completeOnTimeout(null, 60, TimeUnit.SECONDS);
        ledger.afterMove = release::join;
        var first = threads.submit(() -> charge("k"));
        await().atMost(PATIENCE).until(() -> !ledger.moved.isEmpty());

        var conflict = catchThrowableOfType(StripeException.class, () -> charge("k"));
        release.complete(null);

        assertThat(conflict.getStatusCode()).isEqualTo(409);
        assertThat(first.get()).isEqualTo(charge("k"));
        assertThat(ledger.moved).hasSize(1);
    }

    @Test
    void racingRepeatsChargeOnce() throws Exception {
        threads.invokeAll(Collections.<Callable<PaymentIntent>>nCopies(16, () -> charge("k")));

        assertThat(ledger.moved).hasSize(1);
        assertThat(ledger.stopped).isEmpty();
    }

    @Test
    void aDeclineIsStoredUnderItsKey() {
        for (int attempt = 0; attempt < 2; attempt++) {
            var decline = catchThrowableOfType(
                    CardException.class,
                    () -> intents.create(pay("pm_card_chargeDeclined").build(), key("k")));
            assertThat(decline.getStripeError().getPaymentIntent().getStatus()).isEqualTo("requires_payment_method");
        }
        assertThat(ledger.declined).hasSize(1);
        assertThat(ledger.moved).isEmpty();
    }

    @Test
    void aSecondConfirmIsANearMiss() throws Exception {
        var id = intents.create(pay("pm_card_visa").setConfirm(false).build()).getId();
        assertThat(ledger.moved).isEmpty();

        intents.confirm(id);

        assertThatThrownBy(() -> intents.confirm(id)).hasMessageContaining("payment_intent_unexpected_state");
        assertThat(ledger.moved)
                .singleElement()
                .extracting(LedgerEntry::requestText)
                .asString()
                .contains("주문 7&8");
        assertThat(ledger.stopped).extracting(LedgerEntry::kind).containsExactly(CHARGE);
    }

    @Test
    void anAuthorizationIsCapturedOnce() throws Exception {
        var id = authorize("pm_card_visa");

        var captured = intents.capture(
                id,
                PaymentIntentCaptureParams.builder().setAmountToCapture(4000L).build());

        assertThat(captured.getAmountReceived()).isEqualTo(4000);
        assertThatThrownBy(() -> intents.capture(id)).isInstanceOf(InvalidRequestException.class);
        assertThatThrownBy(() -> intents.cancel(id)).isInstanceOf(InvalidRequestException.class);
        assertThat(ledger.moved)
                .extracting(
                        LedgerEntry::kind,
                        LedgerEntry::parentId,
                        entry -> entry.amount().units().longValueExact())
                .containsExactly(tuple(AUTHORIZATION, null, 4200L), tuple(CAPTURE, id, 4000L));
        assertThat(ledger.stopped).extracting(LedgerEntry::kind).containsExactly(CAPTURE);
    }

    @Test
    void aRefusedCaptureLeavesTheAuthorizationToVoid() throws Exception {
        var id = authorize("pm_card_captureFails");

        assertThatThrownBy(() -> intents.capture(id)).isInstanceOf(CardException.class);

        assertThat(intents.retrieve(id).getStatus()).isEqualTo("requires_capture");
        assertThat(intents.cancel(id).getStatus()).isEqualTo("canceled");
        assertThat(ledger.moved).extracting(LedgerEntry::kind).containsExactly(AUTHORIZATION, VOID);
        assertThat(ledger.declined).extracting(LedgerEntry::kind).containsExactly(CAPTURE);
    }

    @Test
    void callsAreNamedFromTheirText() {
        assertThat(gateway.operation("POST", "/v1/payment_intents", "amount=1&confirm=true"))
                .hasValue("charge");
        assertThat(gateway.operation("POST", "/v1/payment_intents", "capture_method=manual&confirm=true"))
                .hasValue("authorize");
        assertThat(gateway.operation("POST", "/v1/payment_intents", "description=%zz"))
                .hasValue("checkout");
        assertThat(gateway.operation("POST", "/v1/payment_intents/pi_1/cancel", ""))
                .hasValue("void");
        assertThat(gateway.operation("GET", "/v1/refunds?limit=1", "")).hasValue("lookup");
        assertThat(gateway.operation("GET", "/v1/payouts", "")).isEmpty();
    }

    @Test
    void whatTheDialectLacksIsRefused() throws Exception {
        assertThat(send("POST", "/v1/payouts?x=1", null, "").status()).isEqualTo(404);
        assertThat(send("POST", "/v1/refunds", null, "payment_intent=pi_none").text("/error/code"))
                .isEqualTo("resource_missing");
        assertThat(send("POST", "/v1/refunds", null, "amount=%zz").status()).isEqualTo(400);
        assertThat(send("POST", "/__admin/reset", null, "").status()).isEqualTo(401);
        assertThat(ledger.unknownRoutes).containsExactly("POST /v1/payouts");
        assertThat(JSON.readTree(gateway.error(503).body()).at("/error/type").asText())
                .isEqualTo("api_error");
        assertThatThrownBy(() -> Gateway.start(new GatewaySettings("paypal", null, ""), ledger))
                .hasMessageContaining("[portone, stripe, toss]");
    }
}
