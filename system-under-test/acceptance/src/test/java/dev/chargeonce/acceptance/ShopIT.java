package dev.chargeonce.acceptance;

import dev.chargeonce.junit.Scenarios;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

class ShopIT {
    @TestFactory
    @Tag("local")
    @Tag("containers")
    Stream<DynamicTest> scenarios() {
        return Scenarios.of(Launch.SHOP).tests();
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
