package dev.chargeonce.acceptance;

import dev.chargeonce.junit.Scenarios;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** The faults that no named scenario uses must fire too, and the shop must survive them. */
class OtherFaultsIT {

    @TestFactory
    @Tag("matrix")
    Stream<DynamicTest> scenarios() {
        return Scenarios.of(Launch.SHOP)
                .only("src/test/resources/other-faults.yaml")
                .tests();
    }
}
