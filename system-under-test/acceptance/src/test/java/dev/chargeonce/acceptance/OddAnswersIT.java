package dev.chargeonce.acceptance;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A small Stripe client that takes an answer which is neither yes nor no for one of them. */
@Tag("matrix")
class OddAnswersIT {
    private static final String FAILS_LATER = "faults: [{do: process-then-fail, at: call charge, for: 100ms}]";

    @TempDir
    Path folder;

    @BeforeAll
    static void install() throws Exception {
        Bakery.install();
    }

    @Test
    void aSoundClientHolds() throws Exception {
        Bakery.in(folder, "stripe", "none")
                .launch(
                        "explore",
                        "--depth=2",
                        "--budget=60s",
                        "--actions=process-then-succeed,process-then-fail,require-action,store-500-before,store-500-after,lag-search,cut-body")
                .endsWith(0);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "any-200-is-paid, is paid but",
        "gives-up-on-500, is undone but the customer has paid",
        "trusts-search, is undone but the customer has paid"
    })
    void exploreFindsTheMistakeWithNoHint(String habit, String claim) throws Exception {
        Bakery.in(folder, "stripe", habit)
                .launch("explore", "--depth=2", "--budget=2m", "--fail-fast")
                .endsWith(1, claim);
    }

    @Test
    void anOrderIsNotStuckWhileItsWebhookIsStillToBeSentAgain() throws Exception {
        // Eight refusals take longer than the bound.
        Bakery.in(folder, "stripe+webhooks", "waits-for-webhook+slow-to-hear")
                .with(
                        "dialect: stripe",
                        "dialect: stripe\n  longestRetryGap: 1s\n  events: [payment_intent.payment_failed]")
                .run(FAILS_LATER)
                .endsWith(0);
    }

    @ParameterizedTest(name = "{0}")
    @ValueSource(strings = {"deaf", "deaf+waits-for-webhook"})
    void anEndpointThatNeverAnswers2xxNeitherHoldsNorIsBlamed(String habits) throws Exception {
        Bakery.in(folder, "stripe+webhooks", habits)
                .run(FAILS_LATER)
                .endsWith(3, "no webhook was ever answered with 2xx", "bakery/news got 400");
    }
}
