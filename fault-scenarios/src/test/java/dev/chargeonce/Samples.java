package dev.chargeonce;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chargeonce.fault.ErrorCodes;
import dev.chargeonce.fault.FlowOffer;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.input.Document;
import dev.chargeonce.input.Names;
import dev.chargeonce.input.Value;
import dev.chargeonce.scenario.Scenario;
import dev.chargeonce.scenario.ScenarioFile;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A small system to read scenarios against. */
public final class Samples {
    public static final Set<String> OUTBOX = Set.of("outbox");

    private static final List<SystemShape.Server> SERVERS = List.of(
            new SystemShape.Server("postgres", ServerRole.DATABASE, new OneError("40001")),
            new SystemShape.Server("redis", ServerRole.KEY_VALUE, new OneError("OOM")),
            new SystemShape.Server("kafka", ServerRole.BROKER, new OneError("UNKNOWN_SERVER_ERROR")));

    /** Both flows can compete for one set-up. Only an order that is paid can be cancelled, or refunded in parts. */
    private static final Map<String, FlowOffer> OFFERS = Map.of(
            "pay",
            new FlowOffer(
                    true,
                    Optional.of(new FlowOffer.FollowUp(false, true, false, true)),
                    Optional.of(new FlowOffer.FollowUp(false, true, true, false)),
                    Optional.of("pay"),
                    Optional.of("pay")),
            "declined",
            new FlowOffer(true, Optional.empty(), Optional.empty(), Optional.of("pay"), Optional.of("pay")));

    private Samples() {}

    public static SystemShape system(Set<SystemShape.Feature> features) {
        Map<String, Duration> timers = Map.of(
                "retryBudget",
                Duration.ofSeconds(4),
                "longestTimer",
                Duration.ofSeconds(2),
                "quietTime",
                Duration.ofMillis(2_500),
                "longOutage",
                Duration.ofSeconds(20),
                "hours",
                Duration.ofHours(20),
                "settles",
                Duration.ofSeconds(20));
        return new SystemShape(
                Set.of("order", "payment"),
                Set.of("pay", "declined"),
                OUTBOX,
                Map.of(),
                Set.of("requeue"),
                features,
                timers,
                SERVERS.stream()
                        .filter(server -> features.contains(SystemShape.Feature.of(server.role())))
                        .toList(),
                Stream.concat(
                                SERVERS.stream(),
                                Stream.of(new SystemShape.Server("mysql", ServerRole.DATABASE, new OneError("1213"))))
                        .toList(),
                OFFERS);
    }

    private record OneError(String code) implements ErrorCodes {
        @Override
        public Optional<String> find(StepKind step, String typed) {
            return Names.find(typed, List.of(code, PASSING, LASTING)).map(any -> code);
        }

        @Override
        public String complaintAbout(String typed) {
            return Names.unknown("error", typed, List.of(code));
        }
    }

    public static Value yaml(String text) {
        return Document.read("mine.yaml", new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    public static Scenario scenario(String text) {
        return ScenarioFile.read("mine", yaml(text), system(EnumSet.allOf(SystemShape.Feature.class)));
    }
}
