package dev.chargeonce.engine.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.history.Amount;
import dev.chargeonce.input.BadInput;
import dev.chargeonce.plan.Workload;
import dev.chargeonce.system.Flow;
import dev.chargeonce.system.Instruction;
import dev.chargeonce.system.SystemFile;
import dev.chargeonce.system.SystemFileReader;
import dev.chargeonce.testkit.fake.FakeTechnology;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the reader makes of units and races, and what the client then sends. */
class MoneyInAFileTest {
    private static final String ORDER = "{post: shop/orders, headers: {Key: '${key}'}, body: '${amount}'}";

    @TempDir
    Path folder;

    private SystemFile read(String top, String flow) throws IOException {
        String text = """
                services: {shop: {jar: a.jar, database: shop, env: {DB: "${fakedb.host}"}}}
                outcome: {sql: "select status from orders where order_key = :key", paid: paid}
                %s
                flows: {pay: {expect: paid, %s}}
                """.formatted(top, flow.replace("ORDER", ORDER));
        return SystemFileReader.read(
                Files.writeString(folder.resolve("s.yaml"), text), Map.of(), List.of(FakeTechnology.DATABASE.kind()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "minor | USD | [1230,\"1230\",1230,12.30,\"of 1230\"]",
                "major | USD | [12.30,\"12.30\",1230,12.30,\"of 12.30\"]",
                "major | KRW | [1230,\"1230\",1230,1230,\"of 1230\"]",
                "major | KWD | [1.230,\"1.230\",1230,1.230,\"of 1.230\"]",
                "hundredths | JPY | [123000,\"123000\",1230,1230,\"of 123000\"]"
            })
    void aBodyHasTheAmountAsTheSystemWritesIt(String unit, String currency, String sent) throws IOException {
        Flow flow = read(
                        "amounts: " + unit,
                        "currency: " + currency
                                + ", requests: [{post: shop/orders, headers: {Key: '${key}'}, otherBody: {b: 1},"
                                + " body: {a: ['${amount}', '${amount.text}', '${amount.minor}', '${amount.major}', 'of ${amount}']}}]")
                .flow("pay");
        Map<String, Object> values = flow.amounts().placeholders("amount", new Amount(1_230));

        assertThat(Bodies.of(flow.order(), false, values)).isEqualTo("{\"a\":" + sent + "}");
        assertThat(Bodies.of(flow.order(), true, values)).isEqualTo("{\"a\":" + sent + ",\"b\":1}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "minor | USD | 10",
                "major | USD | 1",
                "major | KRW | 10",
                "major | KWD | 10",
                "{unit: major, step: 0.25} | USD | 25",
                "{step: 1} | KRW | 1"
            })
    void amountsAreUniqueAndAsFineAsTheSystemTakes(String amounts, String currency, long step) throws IOException {
        Workload workload = read("amounts: " + amounts, "currency: " + currency + ", requests: [ORDER]")
                .workload(1);

        List<BigInteger> drawn = Stream.generate(
                        () -> workload.order("pay").amount().units().toBigIntegerExact())
                .limit(100)
                .toList();

        assertThat(drawn).doesNotHaveDuplicates().allMatch(amount -> amount.longValue() >= 2_000);
        assertThat(drawn.stream().reduce(BigInteger::gcd)).contains(BigInteger.valueOf(step));
    }

    @ParameterizedTest
    @CsvSource({"down, 982", "up, 983", "half-up, 983", "half-down, 982", "half-even, 982"})
    void aRefundIsRoundedAsTheFileSays(String rounding, long due) throws IOException {
        Flow flow = read(
                        "amounts: major",
                        "currency: USD, requests: [ORDER, {post: shop/x, refund: {percent: 50, less: 0.30, rounding: "
                                + rounding + "}}]")
                .flow("pay");

        assertThat(((Instruction.Request) flow.requests().get(1)).refund().of(new Amount(2_025)))
                .isEqualTo(new Amount(due));
    }

    @Test
    void aRouteHasTheUnitOfTheFileUnlessItHasItsOwn() throws IOException {
        SystemFile system = read(
                "amounts: major\ngateway: {routes: [{post: /a, does: charge}, {post: /b, does: refund, unit: minor}]}",
                "currency: eur, requests: [ORDER]");

        assertThat(system.gateway().orElseThrow().routes())
                .extracting(route -> route.unit() + " " + route.usualCurrency())
                .containsExactly("MAJOR EUR", "MINOR EUR");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "amounts: major | requests: [ORDER] | the flow 'pay' has no 'currency'",
                "amounts: major | currency: PTS, requests: [ORDER] | ISO 4217 gives none for PTS",
                "payments: {sql: select 1 from t, unit: major} | requests: [ORDER] | the flow 'pay' has no 'currency'",
                "amounts: cents | requests: [ORDER] | cents",
                "amounts: {unit: major, step: 0.001} | currency: USD, requests: [ORDER] | a multiple of 0.01",
                "amounts: minor | requests: [ORDER, {post: shop/x, body: '${amount.major}'}] | amount.major",
                "amounts: major | currency: USD, requests: [ORDER, {post: shop/x, refund: {percent: 40}}] | say how the system rounds",
                "amounts: minor | requests: [ORDER, {race: [{post: shop/x}]}] | a race is of two requests",
                "amounts: minor | requests: [{race: [ORDER, {await: paid}]}] | only requests can race",
                "amounts: minor | requests: [ORDER, {race: [{post: shop/x}, {post: shop/x}]}] | copies: 2",
                "amounts: minor | setup: [{race: []}], requests: [ORDER] | only among a flow's 'requests'"
            })
    void aFileThatWouldNeedAGuessIsRefused(String top, String flow, String problem) {
        assertThatThrownBy(() -> read(top, flow)).isInstanceOf(BadInput.class).hasMessageContaining(problem);
    }

    @Test
    void aRaceIsReversedUnlessItsSecondRequestNeedsTheFirst() throws IOException {
        String race = "requests: [{race: [{post: shop/orders, body: '${key}', capture: {id: $.id}}, {post: '%s'}]}]";

        assertThat(read("", race.formatted("shop/cancel")).flows()).containsOnlyKeys("pay", "pay/reversed");
        assertThat(read("", race.formatted("shop/${id}/cancel")).flows()).containsOnlyKeys("pay");
    }
}
