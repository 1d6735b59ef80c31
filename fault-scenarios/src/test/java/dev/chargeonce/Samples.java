package dev.chargeonce;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chargeonce.input.Document;
import dev.chargeonce.input.Value;
import dev.chargeonce.scenario.Scenario;
import dev.chargeonce.scenario.ScenarioFile;
import dev.chargeonce.scenario.SystemShape;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** A small system to read scenarios against. */
public final class Samples {
    public static final Set<String> OUTBOX = Set.of("outbox");

    private Samples() {}

    public static SystemShape system(Set<SystemShape.Feature> features) {
        Map<String, Duration> timers = Map.of(
                "retryBudget",
                Duration.ofSeconds(4),
                "longestTimer",
                Duration.ofSeconds(2),
                "quietTime",
                Duration.ofMillis(2_500),
                "settles",
                Duration.ofSeconds(20));
        return new SystemShape(
                Set.of("order", "payment"),
                Set.of("pay", "declined"),
                OUTBOX,
                Map.of(),
                Set.of(),
                features,
                timers,
                Set.of("UNKNOWN_SERVER_ERROR"));
    }

    public static Value yaml(String text) {
        return Document.read("mine.yaml", new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    public static Scenario scenario(String text) {
        return ScenarioFile.read("mine", yaml(text), system(EnumSet.allOf(SystemShape.Feature.class)));
    }
}
