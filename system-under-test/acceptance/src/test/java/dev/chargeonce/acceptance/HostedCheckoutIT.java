package dev.chargeonce.acceptance;

import dev.chargeonce.junit.Scenarios;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shop, when its customers pay on the gateway's page. */
@Tag("matrix")
class HostedCheckoutIT {
    /** They have nothing to strike in a flow that gets no webhook. */
    static final List<String> OF_WEBHOOKS =
            List.of("lost-webhook", "doubled-webhook", "late-webhook", "crash-in-webhook");

    @TestFactory
    Stream<DynamicContainer> everyScenarioHolds() {
        return Stream.of("stripe", "toss")
                .map(gateway -> DynamicContainer.dynamicContainer(
                        gateway,
                        Scenarios.of(Launch.SHOP)
                                .set("checkout", "hosted")
                                .set("gateway", gateway)
                                .tests()));
    }

    @ParameterizedTest(name = "{0}")
    @ValueSource(strings = {"trusts-the-return", "webhook-applied-twice", "stale-webhook-wins", "webhook-acked-early"})
    void exploreFindsEachDefectWithNoHint(String defect) throws Exception {
        Launch.withStack(
                        "explore",
                        "--depth=2",
                        "--budget=5m",
                        "--fail-fast",
                        "--set=checkout=hosted",
                        "--set=defect=" + defect)
                .endsWith(1);
    }
}
