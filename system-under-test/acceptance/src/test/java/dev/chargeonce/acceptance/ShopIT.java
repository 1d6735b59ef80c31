package dev.chargeonce.acceptance;

import dev.chargeonce.junit.Fault;
import dev.chargeonce.junit.Scenarios;
import dev.chargeonce.scenario.Catalogue;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

class ShopIT {
    /** Each waits out many restarts or a deadline. Together they take longer than all the others. */
    private static final List<String> SLOW = List.of(
            "crash-before-commit",
            "crash-before-offset-commit",
            "broker-partition",
            "database-partition",
            "late-charge",
            "database-errors",
            "operator-retry",
            "redelivery",
            "rebalance");

    /** Each waits for many minutes of the system's time, so only the runs of the whole list have them. */
    private static final List<String> LONG = List.of("long-outage", "clock-skew", "clock-jump", "stolen-lease");

    private static final List<String> OF_TICKETING = TicketingIT.OWN_SCENARIOS;

    @TestFactory
    @Tag("local")
    @Tag("containers")
    Stream<DynamicTest> quickScenarios() {
        return Scenarios.of(Launch.SHOP)
                .only(Catalogue.names().stream()
                        .filter(name -> !SLOW.contains(name) && !LONG.contains(name) && !OF_TICKETING.contains(name))
                        .filter(name -> !TicketingIT.OF_KEY_VALUE_STORES.contains(name))
                        .filter(name -> !HostedCheckoutIT.OF_WEBHOOKS.contains(name))
                        .filter(name -> !name.equals("racing-requests"))
                        .toArray(String[]::new))
                .tests();
    }

    @TestFactory
    @Tag("matrix")
    @Tag("containers-matrix")
    Stream<DynamicTest> slowScenarios() {
        return Scenarios.of(Launch.SHOP).only(SLOW.toArray(String[]::new)).tests();
    }

    /** The named scenario strikes only the first statement of each name. */
    @TestFactory
    @Tag("matrix")
    Stream<DynamicTest> aFailedReadIsNotTakenForAMissingRow() {
        return Scenarios.of(Launch.SHOP)
                .scenario(
                        "failed-reads",
                        Fault.of("fail-statement").at("statement select:*").with("error", "lasting"))
                .tests();
    }

    @TestFactory
    @Tag("matrix")
    Stream<DynamicContainer> racingRequests() {
        return Stream.of("orchestration", "choreography")
                .map(saga -> DynamicContainer.dynamicContainer(
                        saga,
                        Scenarios.of(Launch.SHOP)
                                .set("races", "on")
                                .set("saga", saga)
                                .only("racing-requests", "crash-after-refund", "refund-timeout", "refund-refused")
                                .tests()));
    }

    /** The variants change different parts of the shop, so two lists put every scenario to all four. */
    @TestFactory
    @Tag("matrix")
    Stream<DynamicTest> choreographyWithChangeDataCapture() {
        return Scenarios.of(Launch.SHOP)
                .set("saga", "choreography")
                .set("relay", "cdc")
                .tests();
    }

    @TestFactory
    @Tag("matrix")
    Stream<DynamicTest> tossOnTwoInstances() {
        return Scenarios.of(Launch.SHOP)
                .set("gateway", "toss")
                .set("instances", "2")
                .tests();
    }

    @TestFactory
    @Tag("variants")
    Stream<DynamicContainer> eachVariantAlone() {
        return Stream.of(
                        Map.entry("saga", "choreography"),
                        Map.entry("relay", "cdc"),
                        Map.entry("gateway", "toss"),
                        Map.entry("instances", "2"))
                .map(variant -> DynamicContainer.dynamicContainer(
                        variant.toString(),
                        Scenarios.of(Launch.SHOP)
                                .set(variant.getKey(), variant.getValue())
                                .tests()));
    }
}
