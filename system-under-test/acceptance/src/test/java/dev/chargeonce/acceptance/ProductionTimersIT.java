package dev.chargeonce.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.junit.Scenarios;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** The reference systems with nothing shortened, and no timer in their files. */
@Tag("matrix")
class ProductionTimersIT {
    @TestFactory
    Stream<DynamicTest> shop() {
        return Scenarios.of(Launch.SHOP).set("timers", "production").tests();
    }

    @TestFactory
    Stream<DynamicTest> ticketing() {
        return Scenarios.of(Launch.TICKETING).set("timers", "production").tests();
    }

    @TestFactory
    Stream<DynamicTest> ticketingOnMySqlAndRedis() {
        return Scenarios.of(Launch.TICKETING)
                .set("timers", "production")
                .set("database", "mysql")
                .set("queue", "redis")
                .tests();
    }

    @ParameterizedTest(name = "{0} is caught by {2}")
    @CsvFileSource(
            resources = {
                "/one-defect-for-each-property.csv",
                "/other-defects.csv",
                "/redis-defects.csv",
                "/clock-defects.csv"
            },
            numLinesToSkip = 1)
    void eachDefectIsStillCaught(String defect, String property, String scenario, String options) throws Exception {
        if (defect.equals("pass-spent-first")) {
            // With no bound stated, the wasted pass expires. The case then has no order, and so must not hold.
            DefectsIT.launchWith(defect, "--set=timers=production " + options, "run", scenario)
                    .endsWith(3, "no order completed");
            return;
        }
        // With no bound stated, the seat is freed by its expiry. What then shows is the authorization that stays open.
        String broken = defect.equals("in-memory-compensation") ? "charged-once" : property;

        DefectsIT.assertCaught(
                defect, broken, scenario, "--set=timers=production " + Objects.requireNonNullElse(options, ""));
    }

    @Test
    void withNoSkewALeaseByTheWallClockIsNotLost() throws Exception {
        Launch launch = Launch.withStack(
                "run",
                "system-under-test/acceptance/src/test/resources/rival-with-a-true-clock.yaml",
                "--system=" + Launch.TICKETING,
                "--set=timers=production",
                "--set=defect=lease-by-wall-clock");

        assertThat(launch.exitCode()).as(launch.output()).isZero();
    }
}
