package dev.chargeonce.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.stripe.exception.CardException;
import com.stripe.exception.StripeException;
import com.stripe.model.PaymentIntent;
import com.stripe.param.ChargeCreateParams;
import com.stripe.param.CustomerCreateParams;
import com.stripe.param.PaymentIntentListParams;
import com.stripe.param.PaymentIntentSearchParams;
import com.stripe.param.PaymentIntentUpdateParams;
import com.stripe.param.PaymentMethodAttachParams;
import com.stripe.param.RefundCreateParams;
import com.stripe.param.SetupIntentCreateParams;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StripeResourcesTest extends StripeFixture {
    private List<Long> search(String query) throws StripeException {
        var amounts = new ArrayList<Long>();
        intents.search(PaymentIntentSearchParams.builder()
                        .setQuery(query)
                        .setLimit(1L)
                        .build())
                .autoPagingIterable()
                .forEach(intent -> amounts.add(intent.getAmount()));
        return amounts;
    }

    @Test
    void aSavedCardKeepsItsBehaviour() throws Exception {
        var customer = stripe.customers()
                .create(CustomerCreateParams.builder().setEmail("a@example.com").build())
                .getId();
        var failing = stripe.paymentMethods()
                .attach(
                        "pm_card_chargeCustomerFail",
                        PaymentMethodAttachParams.builder()
                                .setCustomer(customer)
                                .build());
        var working = stripe.setupIntents()
                .create(SetupIntentCreateParams.builder()
                        .setCustomer(customer)
                        .setPaymentMethod("pm_card_visa")
                        .setConfirm(true)
                        .build());

        assertThat(stripe.customers().paymentMethods().list(customer).getData()).hasSize(2);
        assertThatThrownBy(() -> intents.create(pay(failing.getId()).build())).isInstanceOf(CardException.class);
        var paid = intents.create(pay(working.getPaymentMethod())
                .setCustomer(customer)
                .addExpand("customer")
                .build());
        assertThat(paid.getCustomerObject().getEmail()).isEqualTo("a@example.com");
        assertThat(catchThrowableOfType(
                                CardException.class,
                                () -> intents.create(pay("pm_card_visa_chargeDeclinedInsufficientFunds")
                                        .build()))
                        .getDeclineCode())
                .isEqualTo("insufficient_funds");
        assertThat(moves()).containsExactly("CHARGE 4200");
    }

    @Test
    void anUpdateChangesTheAmountOnlyUntilTheCharge() throws Exception {
        var id = intents.create(pay("pm_card_visa").setConfirm(false).build()).getId();
        var update = PaymentIntentUpdateParams.builder()
                .setAmount(99L)
                .putMetadata("cart", "c9")
                .putMetadata("order", "")
                .build();

        assertThat(intents.update(id, update).getMetadata()).isEqualTo(Map.of("cart", "c9"));
        intents.confirm(id);

        var refused = catchThrowableOfType(StripeException.class, () -> intents.update(id, update));
        assertThat(refused.getStripeError().getPaymentIntent().getStatus()).isEqualTo("succeeded");
        assertThat(moves()).containsExactly("CHARGE 99");
        assertThat(ledger.moved.get(0).requestText()).contains("c9");
    }

    @Test
    void theOlderChargesApiMovesTheSameMoney() throws Exception {
        var id = stripe.charges()
                .create(ChargeCreateParams.builder()
                        .setAmount(500L)
                        .setCurrency("usd")
                        .setSource("tok_visa")
                        .setCapture(false)
                        .build())
                .getId();

        assertThat(stripe.charges().capture(id).getCaptured()).isTrue();
        assertThatThrownBy(() -> stripe.charges().capture(id)).hasMessageContaining("charge_already_captured");
        refunds.create(RefundCreateParams.builder().setCharge(id).build());

        assertThat(stripe.charges().retrieve(id).getRefunded()).isTrue();
        assertThat(intents.list().getData()).isEmpty();
        assertThat(moves()).containsExactly("AUTHORIZATION 500", "CAPTURE 500", "REFUND 500");
        assertThat(send("POST", "/v1/charges", null, "amount=1&currency=usd&source=tok_chargeDeclined")
                        .text("/error/charge"))
                .startsWith("ch_");
    }

    @Test
    void listsAndSearchesFilter() throws Exception {
        var ids = new ArrayList<String>();
        for (long amount = 1; amount <= 3; amount++) {
            pass(Duration.ofSeconds(10));
            ids.add(intents.create(pay("pm_card_visa")
                            .setAmount(amount)
                            .putMetadata("note", "it's " + amount)
                            .build())
                    .getId());
        }
        var since = PaymentIntentListParams.Created.builder()
                .setGte(clock.wallTime().getEpochSecond() - 10)
                .build();

        assertThat(intents.list(PaymentIntentListParams.builder()
                                .setCreated(since)
                                .build())
                        .getData())
                .extracting(PaymentIntent::getAmount)
                .containsExactly(3L, 2L);
        assertThat(intents.list(PaymentIntentListParams.builder()
                                .setEndingBefore(ids.get(0))
                                .setLimit(1L)
                                .build())
                        .getData())
                .extracting(PaymentIntent::getAmount)
                .containsExactly(2L);
        assertThat(search("amount>=2 customer:null")).containsExactly(3L, 2L);
        assertThat(search("metadata[\"note\"]:'IT\\'S 1' OR amount>2")).containsExactly(3L, 1L);
        assertThat(search("-amount:2 AND currency:'usd'")).containsExactly(3L, 1L);
        assertThatThrownBy(() -> search("amount:1 AND amount:2 OR amount:3")).hasMessageContaining("mix");
        assertThatThrownBy(() -> search("description:'x'")).hasMessageContaining("cannot be searched");
    }

    @Test
    void someCurrenciesAreNotCountedInTheirMinorUnit() throws Exception {
        var charge = "/v1/payment_intents?confirm=true&";

        assertThat(send("POST", charge + "amount=500&currency=isk", null, "").text("/amount_received"))
                .isEqualTo("500");
        for (var tooFine : List.of("amount=501&currency=isk", "amount=1001&currency=kwd", "amount=10.5&currency=usd")) {
            assertThat(send("POST", charge + tooFine, null, "").status()).isEqualTo(400);
        }
        assertThat(moves()).containsExactly("CHARGE 5");
    }
}
