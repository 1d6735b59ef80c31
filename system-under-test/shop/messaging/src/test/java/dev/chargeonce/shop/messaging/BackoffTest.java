package dev.chargeonce.shop.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackoffTest {
    @ParameterizedTest
    @CsvSource({"1, 50", "2, 100", "4, 400", "5, 500", "2147483647, 500"})
    void doublesUpToItsCap(int attempts, long millis) {
        assertThat(new Backoff(Duration.ofMillis(50), Duration.ofMillis(500)).after(attempts))
                .hasMillis(millis);
    }
}
