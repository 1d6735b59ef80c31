package dev.chargeonce.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.fault.FlowOffer;
import dev.chargeonce.input.BadInput;
import dev.chargeonce.system.SystemFileReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What workloads take from a system file, and what they leave alone as the file does not tell what would be due. */
class FlowOffersTest {
    private static final String FILE = """
            services:
              shop: {jar: never-started.jar, database: shop, env: {DB: "${fakedb.host}"}}
            flows:
              pay: &pay
                expect: paid
                with: {stock: 5, card: good}
                setup: [{put: "shop/products/${ref}", body: "${stock}"}]
                requests: [ORDER]
              other: {<<: *pay, %s}
            outcome: {sql: "select status from orders where order_key = :%s", paid: paid}
            """;
    private static final Map<String, String> REQUESTS = Map.of(
            "ORDER", "{post: shop/orders, headers: {K: '${key}'}, body: '${card}', capture: {id: $.id}}",
            "BOOK", "{post: shop/bookings, headers: {K: '${key}'}, capture: {id: $.id}}",
            "PAID", "{await: paid}",
            "CANCEL", "{post: 'shop/${id}/cancel', cancels: true}",
            "FEE", "{post: 'shop/${id}/cancel', refund: {percent: 40}}",
            "PART", "{post: 'shop/${id}/refunds', headers: {K: '${uuid2}'}, body: '${refund}', refund: {percent: 10}}",
            "FIXED", "{post: 'shop/${id}/refunds', headers: {K: '${key}-r'}, body: '${refund}', refund: {percent: 10}}",
            "APPROVE", "{post: 'shop/${id}/approve'}",
            "REPRICE", "{put: 'shop/products/${ref}', body: '1'}");

    @TempDir
    Path folder;

    private Map<String, FlowOffer> offers(String otherFlow, String lookUpBy) throws IOException {
        String text = FILE.formatted(otherFlow, lookUpBy);
        for (Map.Entry<String, String> request : REQUESTS.entrySet()) {
            text = text.replace(request.getKey(), request.getValue());
        }
        return SystemFileReader.read(Files.writeString(folder.resolve("system.yaml"), text), Map.of(), FakeRuns.KINDS)
                .shape()
                .offers();
    }

    private static String inWords(FlowOffer offer) {
        return Stream.of(
                        offer.cancel().map(cancel -> cancel.keepsAFee() ? "fee" : "cancel"),
                        offer.refund().map(refund -> refund.takesAnyShare() ? "refunds" : "refund"),
                        offer.sharedSetUp().map(group -> "with-" + group))
                .flatMap(word -> word.stream())
                .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            requests: [ORDER, PAID, PART]                              | refunds with-pay | refunds with-pay
            requests: [ORDER, PAID, FIXED]                             | refund with-pay  | refund with-pay
            expect: any, requests: [{race: [ORDER, CANCEL]}]           | cancel with-pay  | cancel with-pay
            expect: undone, requests: [ORDER, PAID, FEE]               | fee with-pay     | fee with-pay
            expect: undone, requests: [ORDER, PAID, REPRICE, FEE]      | with-pay         | fee
            with: {stock: 5, card: gold}, requests: [ORDER, PAID, PART]| with-pay         | refunds with-pay
            with: {stock: 0, card: good}                               | with-pay         | with-other
            requests: [ORDER, PAID, PART, APPROVE]                     | with-pay         | with-pay
            expect: undone, requests: [ORDER, PAID, PART, FEE]         | with-pay         | with-pay
            expect: undone, requests: [BOOK, CANCEL]                   | with-pay         | with-pay
            """)
    void aFollowUpIsOfferedOnlyWhereItMeansTheSame(String otherFlow, String ofPay, String ofOther) throws IOException {
        Map<String, FlowOffer> offers = offers(otherFlow, "key");

        assertThat(inWords(offers.get("pay"))).isEqualTo(ofPay);
        assertThat(inWords(offers.get("other"))).isEqualTo(ofOther);
    }

    @Test
    void ordersThatAreToldApartByTheirProductShareNothing() throws IOException {
        assertThat(offers("scarce: {stock: 1}", "ref").values())
                .allMatch(offer ->
                        offer.sharedSetUp().isEmpty() && offer.scarceSetUp().isEmpty());
    }

    @Test
    void aScarceValueMustBeOneOfTheSetUp() {
        assertThatThrownBy(() -> offers("scarce: {card: 1}", "key"))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("'card' must be one of the flow's 'with' that its 'setup' uses");
    }
}
