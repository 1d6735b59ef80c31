package dev.chargeonce.gateway;

import static dev.chargeonce.gateway.CustomerAction.DEPOSIT;
import static dev.chargeonce.gateway.CustomerAction.FAIL;
import static dev.chargeonce.gateway.CustomerAction.LEAVE;
import static dev.chargeonce.gateway.CustomerAction.PAY;
import static dev.chargeonce.gateway.CustomerAction.SAVE_CARD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.stripe.exception.StripeException;
import com.stripe.model.Charge;
import com.stripe.model.PaymentIntent;
import com.stripe.model.checkout.Session;
import com.stripe.param.checkout.SessionCreateParams;
import com.stripe.param.checkout.SessionCreateParams.LineItem;
import com.stripe.param.checkout.SessionCreateParams.LineItem.PriceData;
import com.stripe.param.checkout.SessionRetrieveParams;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class StripeCheckoutTest extends StripeFixture {
    private static final String SESSIONS = "/v1/checkout/sessions";

    @Override
    List<String> events() {
        return List.of("*");
    }

    private Session session() throws StripeException {
        var price = PriceData.builder()
                .setCurrency("usd")
                .setUnitAmount(2100L)
                .setProductData(PriceData.ProductData.builder().setName("Tea").build());
        return stripe.checkout()
                .sessions()
                .create(SessionCreateParams.builder()
                        .setMode(SessionCreateParams.Mode.PAYMENT)
                        .addLineItem(LineItem.builder()
                                .setQuantity(2L)
                                .setPriceData(price.build())
                                .build())
                        .setClientReferenceId("order-1")
                        .setPaymentIntentData(SessionCreateParams.PaymentIntentData.builder()
                                .putMetadata("order", "1")
                                .build())
                        .setSuccessUrl("https://shop.test/done?session={CHECKOUT_SESSION_ID}")
                        .setCancelUrl("https://shop.test/cart")
                        .build());
    }

    @Test
    void aCustomerWhoseCardFailsCanStillPayOnce() throws Exception {
        var session = session();
        assertThat(session.getPaymentIntent()).isNull();

        assertThat(customer(FAIL, session.getUrl(), "").text("/returnPath")).isEqualTo("/cart");
        assertThat(objectOf("payment_intent.payment_failed", PaymentIntent.class)
                        .getMetadata())
                .containsEntry("order", "1");
        assertThat(delivered())
                .containsExactlyInAnyOrder("payment_intent.created", "charge.failed", "payment_intent.payment_failed");

        var paid = customer(PAY, session.getUrl(), "");

        assertThat(paid.text("/returnPath")).isEqualTo("/done?session=" + session.getId());
        assertThat(customer(PAY, session.getId(), "")).isEqualTo(paid);
        assertThat(customer(FAIL, session.getId(), "").text("/status")).isEqualTo("closed");
        assertThat(objectOf("checkout.session.completed", Session.class).getPaymentStatus())
                .isEqualTo("paid");
        assertThat(delivered())
                .containsExactlyInAnyOrder(
                        "charge.succeeded", "payment_intent.succeeded", "checkout.session.completed");
        assertThat(moves()).containsExactly("CHARGE 4200");
        assertThat(ledger.moved.get(0).requestText()).contains("order-1", session.getId());
        assertThat(ledger.stopped).isEmpty();
        assertThat(gateway.untilNextExpiry()).isEmpty();
        assertThatThrownBy(() -> stripe.checkout().sessions().expire(session.getId()))
                .hasMessageContaining("complete");

        refund(paid.text("/paymentId"), 200L);
        assertThat(objectOf("charge.refunded", Charge.class).getAmountRefunded())
                .isEqualTo(200);
        var expanded = stripe.checkout()
                .sessions()
                .retrieve(
                        session.getId(),
                        SessionRetrieveParams.builder()
                                .addExpand("line_items")
                                .addExpand("payment_intent.latest_charge.refunds")
                                .build());
        assertThat(expanded.getLineItems().getData().get(0).getDescription()).isEqualTo("Tea");
        assertThat(expanded.getPaymentIntentObject()
                        .getLatestChargeObject()
                        .getRefunds()
                        .getData())
                .hasSize(1);
    }

    @Test
    void aLateCustomerPaysOnlyWhileTheSessionIsOpen() throws Exception {
        var inTime = session();
        var expiredByTheService = session();
        var left = session();
        for (var session : List.of(inTime, expiredByTheService)) {
            assertThat(customer(PAY, session.getUrl(), "'afterMs': 60000").text("/status"))
                    .isEqualTo("scheduled");
        }
        customer(LEAVE, left.getUrl(), "");
        stripe.checkout().sessions().expire(expiredByTheService.getId());
        assertThat(ledger.moved).isEmpty();

        pass(Duration.ofMinutes(1));
        assertThat(ledger.moved)
                .singleElement()
                .extracting(LedgerEntry::requestText)
                .asString()
                .contains(inTime.getId());
        delivered();
        pass(Duration.ofHours(24));

        assertThat(objectOf("checkout.session.expired", Session.class).getId()).isEqualTo(left.getId());
        assertThat(customer(PAY, left.getUrl(), "").text("/status")).isEqualTo("closed");
        assertThat(ledger.moved).hasSize(1);
    }

    @Test
    void aTransferCompletesTheSessionUnpaid() throws Exception {
        var good = session().getId();
        var bad = session().getId();
        assertThat(customer(PAY, good, "'method': 'transfer'").text("/status")).isEqualTo("pending");
        customer(PAY, bad, "'method': 'transfer'");
        assertThat(objectOf("checkout.session.completed", Session.class).getPaymentStatus())
                .isEqualTo("unpaid");
        assertThat(ledger.moved).isEmpty();

        customer(DEPOSIT, good, "");
        customer(FAIL, bad, "");

        assertThat(customer(PAY, bad, "").text("/status")).isEqualTo("closed");
        assertThat(objectOf("checkout.session.async_payment_succeeded", Session.class)
                        .getPaymentStatus())
                .isEqualTo("paid");
        assertThat(objectOf("checkout.session.async_payment_failed", Session.class)
                        .getId())
                .isEqualTo(bad);
        assertThat(moves()).containsExactly("CHARGE 4200");
    }

    @Test
    void aCustomerConfirmsAnIntentOrSavesACard() throws Exception {
        var intent = send("POST", "/v1/payment_intents", null, "amount=5&currency=usd&capture_method=manual");
        var landing = customer(PAY, intent.text("/client_secret"), "'successUrl': 'http://shop/back?a=1#top'");
        assertThat(landing.text("/status")).isEqualTo("authorized");
        assertThat(landing.text("/returnPath"))
                .startsWith("/back?a=1&payment_intent=" + intent.text("/id"))
                .endsWith("=succeeded");

        var setup = send("POST", SESSIONS, null, "mode=setup&customer=cus_1").text("/id");
        customer(SAVE_CARD, setup, "'card': 'declined'");
        var card = get(SESSIONS + "/" + setup + "?expand[]=setup_intent").text("/setup_intent/payment_method");

        assertThat(get("/v1/customers/cus_1/payment_methods").text("/data/0/id"))
                .isEqualTo(card);
        assertThatThrownBy(() -> intents.create(pay(card).build())).hasMessageContaining("card_declined");
        assertThat(moves()).containsExactly("AUTHORIZATION 5");
    }

    @Test
    void whatOnlyTheDashboardKnowsIsAnUnknownCall() throws Exception {
        assertThat(send("POST", SESSIONS, null, "mode=subscription").status()).isEqualTo(400);
        send("POST", SESSIONS, null, "mode=payment&line_items[0][price]=price_1&line_items[0][quantity]=1");
        send("POST", SESSIONS, null, "mode=payment&discounts[0][coupon]=x");

        assertThat(ledger.unknownRoutes)
                .containsExactly(
                        "POST " + SESSIONS + " with mode=subscription",
                        "POST " + SESSIONS + " with the price price_1",
                        "POST " + SESSIONS + " with discounts[0][coupon]");
        assertThat(customer(PAY, "cs_test_none", "").status()).isEqualTo(404);
        assertThat(customer(PAY, "x", "'method': 'cash'").text("/error")).contains("card or transfer");
    }
}
