package dev.chargeonce.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.gateway.CustomerAction;
import dev.chargeonce.input.BadInput;
import dev.chargeonce.system.Flow;
import dev.chargeonce.system.Instruction;
import dev.chargeonce.system.SystemFile;
import dev.chargeonce.system.SystemFileReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a system file may say of the customer, and of webhooks. */
class CustomerOfAFlowTest {
    private static final String GATEWAY = "gateway: {dialect: toss}";

    @TempDir
    Path folder;

    private SystemFile read(String gateway, String requests) throws IOException {
        String text = """
                services:
                  shop: {jar: shop.jar, database: shop}
                outcome: {sql: select status from orders where k = :key, paid: paid}
                flows:
                  pay: {expect: paid, requests: [REQUESTS]}
                """.replace("REQUESTS", requests) + gateway;
        return SystemFileReader.read(
                Files.writeString(folder.resolve("system.yaml"), text), Map.of(), Technologies.kinds());
    }

    @Test
    void aCustomerMayPayBeforeTheOrderWhichThenHasWhatThePageGave() throws IOException {
        Flow flow = read(GATEWAY, """
                {customer: pay, payment: "${uuid}", after: 2s, returnsTo: shop, capture: {approval: $.paymentKey}},
                {post: shop/orders, body: {key: "${key}", approval: "${approval}"}}""".replace('\n', ' ')).flow("pay");

        assertThat(flow.order().address().path()).isEqualTo("/orders");
        assertThat(flow.uses("uuid")).isTrue();
        assertThat(flow.requests().get(0)).isInstanceOfSatisfying(Instruction.Visit.class, visit -> {
            assertThat(visit.request().address().path()).isEqualTo(CustomerAction.PAY.path());
            assertThat(visit.after()).hasSeconds(2);
            assertThat(visit.returnsTo()).isEqualTo("shop");
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {customer: pays, payment: a}                     | 'pays'
            {customer: pay}                                  | 'payment' is missing
            {customer: pay, payment: '${page}'}              | 'page'
            {customer: leave, payment: a, returnsTo: shop}   | leave takes no 'returnsTo'
            {customer: pay, payment: a, expiresAfter: 1s}    | pay takes no 'expiresAfter'
            {customer: pay, payment: a, returnsTo: gateway}  | 'gateway'
            {customer: pay, payment: a, method: cash}        | 'cash'
            """)
    void aMistakeIsNamedWithItsLine(String visit, String complaint) {
        assertThatThrownBy(() -> read(GATEWAY, "{post: shop/orders, body: {key: '${key}'}}, " + visit))
                .isInstanceOf(BadInput.class)
                .hasMessageContainingAll("system.yaml:5", complaint);
    }

    @Test
    void aPageNeedsAGatewayAndEventsNeedAnEndpoint() {
        String order = "{post: shop/orders, body: {key: '${key}'}}";

        assertThatThrownBy(() -> read("", order + ", {customer: pay, payment: a}"))
                .hasMessageContaining("no 'gateway'");
        assertThatThrownBy(() -> read("gateway: {dialect: toss, events: ['*']}", order))
                .hasMessageContaining("no 'webhook'");
    }
}
