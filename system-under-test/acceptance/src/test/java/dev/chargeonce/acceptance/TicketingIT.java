package dev.chargeonce.acceptance;

import dev.chargeonce.junit.Scenarios;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

class TicketingIT {
    /** The two that do not apply to the shop. */
    static final List<String> OWN_SCENARIOS = List.of("crash-before-compensation", "expiry-race");

    @TestFactory
    @Tag("matrix")
    Stream<DynamicTest> scenarios() {
        return Scenarios.of(Launch.TICKETING).tests();
    }

    @TestFactory
    @Tag("local")
    @Tag("containers-matrix")
    Stream<DynamicTest> itsOwnScenarios() {
        return Scenarios.of(Launch.TICKETING)
                .only(OWN_SCENARIOS.toArray(String[]::new))
                .tests();
    }
}
