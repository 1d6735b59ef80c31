package dev.chargeonce.acceptance;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.junit.Operation;
import dev.chargeonce.junit.Scenarios;
import dev.chargeonce.junit.Workload;
import dev.chargeonce.junit.Workloads;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** An arbitrary of the user's own, through the JUnit library. */
class OwnWorkloadsIT {
    @Test
    @Tag("matrix")
    void aBugThatTakesTwoOrdersOfOneCustomerIsShrunkToThose() {
        Arbitrary<Workload> workloads = Arbitraries.of("a", "b", "c")
                .flatMap(order -> Arbitraries.of(Operation.sharedOrder(order, "pay"), Operation.repeat(order)))
                .list()
                .ofMinSize(2)
                .ofMaxSize(6)
                .map(Workload::of);

        try (Stream<DynamicTest> tests = Scenarios.of(Launch.SHOP)
                .set("defect", "key-per-customer")
                .workloads("one customer", Workloads.from(workloads).tries(50))
                .tests()) {
            DynamicTest own = tests.filter(test -> test.getDisplayName().equals("one customer"))
                    .findFirst()
                    .orElseThrow();

            assertThatThrownBy(own.getExecutable()::execute)
                    .hasMessageMatching(
                            "(?s)VIOLATED one customer .*shrunk to:\\s+workload:\n(  - \\{'order'[^\n]*\n){2}each.*same-answer.*");
        }
    }
}
