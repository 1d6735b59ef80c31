package dev.chargeonce.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.chargeonce.scenario.Catalogue;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Broken systems whose files, or the text of whose statements, make them look sound. */
@Tag("systems")
class BakeryIT {
    @TempDir
    Path folder;

    @BeforeAll
    static void install() throws Exception {
        Bakery.install();
    }

    @Test
    void aSoundBakeryHoldsWithQuotedTablesThreeReplicasAndNestAndSaysWhatWasLeft() throws Exception {
        Launch run = Bakery.in(folder, "card+events", "nest").run("""
                cases:
                  - faults: [{do: lose-reply, at: outbox-commit}]
                  - faults: [{do: reject, at: "produce sales #1", repeat: 3, error: UNKNOWN_SERVER_ERROR}]
                  - faults: [{do: reject, at: "commit insert:notes update:Order"}]
                """).endsWith(0, "fault fired in 3 of 3 cases");

        assertThat(run.output().lines().toList())
                .last()
                .asString()
                .startsWith("HELD")
                .contains(
                        "Not checked: effect-once, what comes later than the quiet time.",
                        "Not tried: %1$d of the %1$d named scenarios"
                                .formatted(Catalogue.names().size()));
    }

    @Test
    void aKillAtTheCommitOfAKafkaTransactionLosesNothing() throws Exception {
        Bakery.in(folder, "events", "transactions").run("""
                cases:
                  - faults: [{do: kill-before, at: "transaction-commit sales #1"}]
                  - faults: [{do: kill-after, at: "transaction-commit sales #2"}]
                """).endsWith(0, "fault fired in 2 of 2 cases");
    }

    @Test
    void aWriteInsideAFunctionIsAStep() throws Exception {
        Launch run = Bakery.in(folder, "cash", "function")
                .launch("explore", "--actions=lose-reply", "--fail-fast")
                .endsWith(1, "was charged twice");

        assertThat(run.result().at("/findings/0/case").asText())
                .endsWith("lose-reply at bakery commit insert:notes,tills update:Order");
    }

    @Test
    void moneyThatMovesInACommitWhichNamesNoOrderCannotBeStruckAndSoNeverHolds() throws Exception {
        Bakery.in(folder, "cash", "in-bulk")
                .launch("trace")
                .endsWith(3, "no fault can be aimed at 'bakery commit insert:tills'");
    }

    @Test
    void rowsThatShareAnIdNeedARecordEach() throws Exception {
        Bakery.in(folder, "events", "no-invoices")
                .with("eventId: $.id", "id: orderId, eventId: key")
                .launch("trace")
                .endsWith(1, "in 2 rows, and only 1 of them reached the broker");
    }

    @Test
    void withNoAggregateTheRecordsOfOneKeyMustBeInOrder() throws Exception {
        Launch run = Bakery.in(folder, "events", "backwards")
                .with("aggregate: orderId, ", "")
                .launch("trace")
                .endsWith(1);

        assertThat(run.violated()).containsOnly("in-order");
    }

    @Test
    void depthOneOutlastsACountOfStampedRetries() throws Exception {
        Launch run = Bakery.in(folder, "events", "five-tries")
                .launch("explore", "--actions=reject", "--fail-fast")
                .endsWith(1, "never published");

        assertThat(run.result().at("/findings/0/case").asText()).contains("reject at bakery produce sales");
    }

    @Test
    void aChargeInAnotherCurrencyIsAViolation() throws Exception {
        Bakery.in(folder, "card", "pounds")
                .launch("trace")
                .endsWith(1, "amounts-match", "is in EUR but moved money in GBP");
    }

    @Test
    void aPlaceThatACallLacksNamesItsLine() throws Exception {
        Bakery.in(folder, "card", "gives-back-a-little")
                .with("expect: paid", "expect: undone")
                .launch("trace")
                .endsWith(3, "bakery.yaml:19: a call of POST /give has no $.sum");
    }

    @Test
    void anUndoneOrderMayNotKeepItsPaymentThoughTheFileHasNoRefunds() throws Exception {
        Bakery.in(folder, "cash", "keeps-cash")
                .with("expect: paid", "expect: undone")
                .launch("trace")
                .endsWith(1, "is undone but the customer has paid");
    }

    @ParameterizedTest
    @CsvSource({"false, does not exist but its 'loaf' effect stands", "true, had its 'loaf' effect applied twice"})
    void anEffectMayNotStandForAnOrderThatWasNeverStored(boolean retry, String claim) throws Exception {
        Bakery.in(folder, "loaves", "loaf-first")
                .with("bakery/orders,", "bakery/orders, retry: " + retry + ",")
                .run("faults: [{do: reject, at: commit insert:Order}]")
                .endsWith(1, claim);
    }

    @ParameterizedTest
    @CsvSource({"card, no money moved at the gateway", "cash, 'no money, effect, event or invariant was checked'"})
    void aRunInWhichNothingOfSubstanceHappenedIsInconclusive(String part, String doubt) throws Exception {
        Bakery.in(folder, part, "sells-nothing")
                .with("expect: paid", "expect: any")
                .launch("trace")
                .endsWith(3, doubt);
    }

    @Test
    void twoBugsThatBothLeaveAnOrderStuckAreTwoFindings() throws Exception {
        Launch run = Bakery.in(folder, "cash", "fragile")
                .launch("explore", "--actions=reject")
                .endsWith(1);

        assertThat(run.result().get("findings"))
                .as(run.output())
                .extracting(
                        finding -> finding.get("where").asText(),
                        finding -> finding.get("case").asText().replaceFirst(".*, reject at ", ""))
                .containsExactlyInAnyOrder(
                        tuple("bakery commit insert:tills was never done", "bakery commit insert:tills"),
                        tuple(
                                "bakery commit insert:notes update:Order was never done",
                                "bakery commit insert:notes update:Order"));
    }

    @Test
    void aStepThatLaterOrdersDoNotTakeIsListedAndFailsNothing() throws Exception {
        Bakery.in(folder, "card", "notes-the-first-three")
                .launch("explore", "--actions=kill-before")
                .endsWith(0, "1 cases never fired: only some orders take their steps");
    }

    @Test
    void aSecretThatTheSystemRepeatsIsInNoOutput() throws Exception {
        Launch run = Bakery.in(folder, "card", "shows-key")
                .launch("trace", "--set=bankKey=Pumpernickel,42")
                .endsWith(3, "[hidden] is not valid");

        assertThat(run.output()).doesNotContain("Pumpernickel");
        for (String file : List.of("history.jsonl", "result.json", "report.html", "junit.xml")) {
            assertThat(run.folder().resolve(file)).content(UTF_8).doesNotContain("Pumpernickel");
        }
    }
}
