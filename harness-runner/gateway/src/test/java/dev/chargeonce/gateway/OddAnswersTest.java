package dev.chargeonce.gateway;

import static dev.chargeonce.gateway.OddAnswer.BODY_CUT_SHORT;
import static dev.chargeonce.gateway.OddAnswer.KEY_EXPIRED;
import static dev.chargeonce.gateway.OddAnswer.PROCESSING_THEN_FAILS;
import static dev.chargeonce.gateway.OddAnswer.PROCESSING_THEN_SUCCEEDS;
import static dev.chargeonce.gateway.OddAnswer.REFUND_FAILS;
import static dev.chargeonce.gateway.OddAnswer.REQUIRES_ACTION;
import static dev.chargeonce.gateway.OddAnswer.SEARCH_LAGS;
import static dev.chargeonce.gateway.OddAnswer.STORED_500_DONE;
import static dev.chargeonce.gateway.OddAnswer.STORED_500_NOT_DONE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URLEncoder;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class OddAnswersTest extends StripeFixture {
    private static final String INTENTS = "/v1/payment_intents";
    private static final String PAY = "amount=4200&currency=usd&confirm=true&metadata[order]=o1";

    private Answer create(String key, OddAnswer... odd) throws Exception {
        return send("POST", INTENTS, key, PAY, odd);
    }

    @Test
    void processingMovesMoneyOnlyIfAndWhenItSucceeds() throws Exception {
        var good = create("good", PROCESSING_THEN_SUCCEEDS).text("/id");
        var bad = create("bad", PROCESSING_THEN_FAILS).text("/id");

        assertThat(intents.retrieve(bad).getStatus()).isEqualTo("processing");
        assertThat(send("POST", INTENTS + "/" + good + "/cancel", null, "").text("/error/payment_intent/status"))
                .isEqualTo("processing");
        assertThat(send("POST", INTENTS + "/" + good + "/confirm", null, "").status())
                .isEqualTo(400);
        assertThat(ledger.moved).isEmpty();
        assertThat(gateway.idle()).isFalse();

        pass(DELAY);

        assertThat(ledger.moved).extracting(LedgerEntry::id).containsExactly(good);
        assertThat(ledger.moved.get(0).idempotencyKey()).isEqualTo("good");
        assertThat(webhook("payment_intent.succeeded").text("/data/object/id")).isEqualTo(good);
        assertThat(webhook("payment_intent.payment_failed").text("/data/object/status"))
                .isEqualTo("requires_payment_method");
        assertThat(create("bad").text("/status")).isEqualTo("processing");
    }

    @Test
    void aChallengeFailsUnlessTheCustomerPassesIt() throws Exception {
        var passed = create("passed", REQUIRES_ACTION);
        var ignored = create("ignored", REQUIRES_ACTION).text("/id");
        var absent = send("POST", INTENTS, null, PAY + "&off_session=true", REQUIRES_ACTION);

        assertThat(passed.text("/next_action/type")).isEqualTo("use_stripe_sdk");
        assertThat(customer(CustomerAction.AUTHENTICATE, passed.text("/client_secret"), "")
                        .text("/status"))
                .isEqualTo("paid");
        pass(DELAY);

        assertThat(absent.status() + " " + absent.text("/error/code")).isEqualTo("402 authentication_required");
        assertThat(intents.retrieve(ignored).getLastPaymentError().getCode())
                .isEqualTo("payment_intent_authentication_failure");
        assertThat(customer(CustomerAction.AUTHENTICATE, ignored, "").text("/status"))
                .isEqualTo("closed");
        assertThat(ledger.moved).extracting(LedgerEntry::id).containsExactly(passed.text("/id"));
        assertThat(ledger.given).hasSize(3);
    }

    @Test
    void aStored500IsRepeatedWhetherOrNotTheChargeWasMade() throws Exception {
        assertThat(create("not", STORED_500_NOT_DONE).status()).isEqualTo(500);
        assertThat(create("not").status()).isEqualTo(500);
        assertThat(ledger.moved).isEmpty();

        assertThat(create("done", STORED_500_DONE).status()).isEqualTo(500);
        var repeat = exchange("POST", INTENTS, "done", PAY);

        assertThat(repeat.statusCode()).isEqualTo(500);
        assertThat(repeat.headers().firstValue("Stripe-Should-Retry")).hasValue("false");
        assertThat(repeat.headers().firstValue("Idempotent-Replayed")).hasValue("true");
        assertThat(moves()).containsExactly("CHARGE 4200");
        assertThat(webhook("payment_intent.succeeded").text("/request/idempotency_key"))
                .isEqualTo("done");
    }

    @Test
    void aKeyLastsADayUnlessItIsForgotten() throws Exception {
        create("k");
        pass(Duration.ofHours(24));
        create("k");
        assertThat(ledger.moved).hasSize(1);

        pass(Duration.ofMillis(1));
        create("k");
        create("k", KEY_EXPIRED);
        assertThat(gateway.forgetKey("k")).isTrue();
        assertThat(gateway.forgetKey("k")).isFalse();
        create("k");

        assertThat(ledger.moved).hasSize(4);
    }

    @Test
    void searchLagsWhereAListDoesNot() throws Exception {
        var search =
                INTENTS + "/search?query=" + URLEncoder.encode("metadata['order']:'o1' AND status:'succeeded'", UTF_8);
        create("k", STORED_500_DONE, SEARCH_LAGS);
        var later = send("POST", INTENTS, null, "amount=1&currency=usd&metadata[order]=o1")
                .text("/id");
        send("POST", INTENTS + "/" + later + "/confirm", null, "", SEARCH_LAGS);

        assertThat(get(search).json().path("data")).isEmpty();
        assertThat(intents.list().getData()).hasSize(2);
        pass(DELAY);
        assertThat(get(search).json().path("data")).hasSize(2);
    }

    @Test
    void aBodyIsCutShortOnlyOnItsWay() throws Exception {
        var cut = exchange("POST", INTENTS, "k", PAY, BODY_CUT_SHORT);

        assertThat(cut.statusCode()).isEqualTo(200);
        assertThatThrownBy(() -> Json.parse(cut.body())).hasMessageContaining("not JSON");
        assertThat(create("k").text("/status")).isEqualTo("succeeded");
        assertThat(ledger.moved).hasSize(1);
    }

    @Test
    void anAnswerThatChangesNothingIsNotReportedAsGiven() throws Exception {
        create("k", KEY_EXPIRED, REFUND_FAILS);
        create("k", PROCESSING_THEN_FAILS, STORED_500_NOT_DONE);
        var declined = send(
                "POST",
                INTENTS,
                null,
                PAY + "&payment_method=pm_card_chargeDeclined",
                STORED_500_DONE,
                REQUIRES_ACTION,
                BODY_CUT_SHORT);
        send("POST", "/v1/refunds", null, "payment_intent=" + declined.text("/error/payment_intent/id"), REFUND_FAILS);

        assertThat(declined.status()).isEqualTo(402);
        assertThat(ledger.given).isEmpty();
        assertThat(gateway.oddAnswers("POST", INTENTS, PAY))
                .contains(PROCESSING_THEN_FAILS)
                .doesNotContain(REFUND_FAILS);
        assertThat(gateway.oddAnswers("POST", "/v1/charges", PAY)).doesNotContain(PROCESSING_THEN_FAILS);
        assertThat(gateway.oddAnswers("GET", INTENTS, "")).containsExactly(BODY_CUT_SHORT);
        assertThat(gateway.oddAnswers("POST", CustomerAction.PAY.path(), "{}")).isEmpty();
    }
}
