package dev.chargeonce.example;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.junit.Fault;
import dev.chargeonce.junit.Order;
import dev.chargeonce.junit.Scenarios;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ShopIT {
    private static Scenarios shop(String form) {
        return Scenarios.of(Path.of("chargeonce.yaml")).set("form", form);
    }

    @TestFactory
    Stream<DynamicTest> scenarios() {
        return shop("fixed")
                .only("crash-after-charge", "gateway-timeout", "duplicate-requests")
                .scenario("stripe is down", Fault.of("reject").at("call charge").with("repeat", 3))
                .property(
                        "a declined order costs nothing",
                        order -> order.standing() != Order.Standing.UNDONE
                                || order.charges().isEmpty())
                .tests();
    }

    @Test
    void theFixedFormSurvivesEveryFaultAtEveryStep() {
        shop("fixed").explore();
    }

    @Test
    void byDefaultAnEventIsLostWithItsProcess() {
        assertThatThrownBy(() -> shop("faulty").explore("--actions=kill-before,kill-after", "--fail-fast"))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("VIOLATED settles", "was still PLACED", "KILLED");
    }

    @Test
    void noLibraryOfTheHarnessIsOnTheTestClasspath() {
        assertThatThrownBy(() -> Class.forName("org.apache.kafka.clients.admin.Admin"))
                .isInstanceOf(ClassNotFoundException.class);
    }
}
