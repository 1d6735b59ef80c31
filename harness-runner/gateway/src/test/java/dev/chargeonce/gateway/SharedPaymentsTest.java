package dev.chargeonce.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.history.AmountUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Declared routes beside a dialect. */
class SharedPaymentsTest extends GatewayFixture {
    private String dialect = "stripe";

    @Override
    String dialect() {
        return dialect;
    }

    @Override
    List<String> events() {
        return List.of("charge.refunded");
    }

    @Override
    List<OwnRoute> routes() {
        return List.of(
                route("/charges", "charge", null),
                route("/refunds", "refund", "$.of"),
                route("/v1/customers", "signup", null));
    }

    private static OwnRoute route(String path, String does, String of) {
        var answer = new OwnRoute.Answer(200, Json.parse("{\"id\": \"${id}\", \"total\": \"${amount}\"}"));
        return new OwnRoute(
                "system.yaml:1",
                "POST",
                path,
                does,
                false,
                "$.total",
                null,
                of,
                null,
                Set.of("amount"),
                Map.of(),
                answer,
                answer,
                AmountUnit.MAJOR,
                null);
    }

    @Test
    void aDeclaredRouteRefundsStripesChargeUnderTheSameLimit() throws Exception {
        var intent = send("POST", "/v1/payment_intents", null, "amount=1230&currency=usd&confirm=true");
        var refund = "{'of': '" + intent.text("/latest_charge") + "', 'total': 12.10}";

        assertThat(postJson("/refunds", refund).text("/total")).isEqualTo("12.10");
        assertThat(postJson("/refunds", refund).status()).isEqualTo(400);

        assertThat(webhook("charge.refunded").text("/data/object/amount_refunded"))
                .isEqualTo("1210");
        assertThat(send("POST", "/v1/refunds", null, "payment_intent=" + intent.text("/id"))
                        .text("/amount"))
                .isEqualTo("20");
        assertThat(moves()).containsExactly("CHARGE 1230", "REFUND 1210", "REFUND 20");
    }

    @Test
    void eachDialectRefundsADeclaredRoutesCharge() throws Exception {
        assertThat(send("POST", "/v1/refunds", null, "charge=" + charge()).text("/amount"))
                .isEqualTo("1230");
        use("toss");
        assertThat(postJson("/v1/payments/" + charge() + "/cancel", "{'cancelReason': 'why'}")
                        .text("/cancels/0/cancelAmount"))
                .isEqualTo("12.3");
        use("portone");
        assertThat(postJson("/payments/" + charge() + "/cancel", "{'reason': 'why'}")
                        .text("/cancellation/totalAmount"))
                .isEqualTo("1230");

        assertThat(moves()).filteredOn("REFUND 1230"::equals).hasSize(3);
    }

    @Test
    void aDeclaredRouteKeepsItsPathAndEntersAnyFractionExactly() throws Exception {
        postJson("/charges", "{'total': 0.30000000000000004, 'currency': 'USD'}");
        assertThat(postJson("/charges", "{'total': 1}").status()).isEqualTo(400);

        assertThat(moves()).containsExactly("CHARGE 30.000000000000004");
        assertThat(ledger.missingPlaces).containsExactly("$.currency");
        assertThat(gateway.operation("POST", "/v1/customers", "")).hasValue("signup");
    }

    private String charge() throws Exception {
        return postJson("/charges", "{'total': 12.30, 'currency': 'USD'}").text("/id");
    }

    private void use(String other) {
        gateway.close();
        dialect = other;
        gateway = start(events(), null);
    }
}
