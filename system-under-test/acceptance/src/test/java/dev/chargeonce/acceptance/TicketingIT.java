package dev.chargeonce.acceptance;

import dev.chargeonce.junit.Scenarios;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

class TicketingIT {

    @TestFactory
    @Tag("local")
    Stream<DynamicTest> scenarios() {
        return Scenarios.of(Launch.TICKETING).tests();
    }

    /** The two that do not apply to the shop. */
    @TestFactory
    @Tag("containers")
    Stream<DynamicTest> itsOwnScenarios() {
        return Scenarios.of(Launch.TICKETING)
                .only("crash-before-compensation", "expiry-race")
                .tests();
    }
}
