package dev.chargeonce.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.deployment.Technologies;
import dev.chargeonce.system.SystemFile;
import dev.chargeonce.system.SystemFileReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProductionTimersTest {
    private static final String TIMER = ".*(TIMEOUT|INTERVAL|LEASE|DEADLINE|BACKOFF|BLOCK).*";

    private static SystemFile read(String system, String timers) {
        return SystemFileReader.read(
                Path.of("../../system-under-test", system), Map.of("timers", timers), Technologies.kinds());
    }

    private static List<String> namesInEnvironment(SystemFile system) {
        return system.services().stream()
                .flatMap(service -> service.environment().keySet().stream())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"shop.yaml", "ticketing.yaml"})
    void aReferenceSystemIsToldATimerOnlyIfItsTimersAreShort(String system) {
        assertThat(namesInEnvironment(read(system, "short"))).anyMatch(name -> name.matches(TIMER));
        assertThat(namesInEnvironment(read(system, "production")))
                .contains("SERVER_PORT")
                .noneMatch(name -> name.matches(TIMER));
        assertThat(read(system, "short").timers().retryBudget()).isEqualTo(Duration.ofSeconds(4));
        assertThat(read(system, "production").timers().retryBudget()).isEqualTo(Duration.ofSeconds(150));
    }

    @Test
    void aLaterGroupOverridesAnEarlierOneIfItApplies() {
        assertThat(read("ticketing.yaml", "short").flows().get("never-paid").values())
                .containsEntry("hold", "PT1S");
        assertThat(read("ticketing.yaml", "production")
                        .flows()
                        .get("never-paid")
                        .values())
                .containsEntry("hold", "PT10M");
    }
}
