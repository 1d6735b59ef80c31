package dev.chargeonce.acceptance;

import dev.chargeonce.junit.Scenarios;
import java.util.stream.Stream;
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

    @TestFactory
    @Tag("matrix")
    Stream<DynamicTest> choreography() {
        return Scenarios.of(Launch.SHOP).set("saga", "choreography").tests();
    }

    @TestFactory
    @Tag("matrix")
    Stream<DynamicTest> changeDataCapture() {
        return Scenarios.of(Launch.SHOP).set("relay", "cdc").tests();
    }

    @TestFactory
    @Tag("matrix")
    Stream<DynamicTest> toss() {
        return Scenarios.of(Launch.SHOP).set("gateway", "toss").tests();
    }

    @TestFactory
    @Tag("matrix")
    Stream<DynamicTest> twoInstances() {
        return Scenarios.of(Launch.SHOP).set("instances", "2").tests();
    }
}
