package dev.chargeonce.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.Samples;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.kind.FaultKinds;
import dev.chargeonce.input.BadInput;
import dev.chargeonce.input.Document;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ReplayFieldsTest {
    private static final List<String> DURATIONS =
            List.of("0s", "1.5s", "250ms", "PT0.0005S", "retryBudget", "quietTime");

    /** Some values for each option that any kind takes. A new option that is missing here fails the test. */
    private static final Map<String, List<?>> VALUES = Map.ofEntries(
            Map.entry("for", DURATIONS),
            Map.entry("down", DURATIONS),
            Map.entry("ahead", DURATIONS),
            Map.entry("behind", DURATIONS),
            Map.entry("rival", List.of("answered", "at-rest")),
            Map.entry("instance", List.of("own", "other")),
            Map.entry(
                    "until",
                    List.of("caller-gives-up", List.of("same-step", "serve"), "later produce", "offset-commit #2")),
            Map.entry("repeat", List.of(1, 3, "always", "2s", List.of("retryBudget", 12), List.of(2, "1s", "settles"))),
            Map.entry("when", List.of("start", "step", "afterwards", "final")),
            Map.entry("after", DURATIONS),
            Map.entry("error", List.of(429, 503, "passing", "Lasting", 40001, "oom", "UNKNOWN_SERVER_ERROR")),
            Map.entry("record", List.of("copy", "new-id", "unreadable")),
            Map.entry("evict", List.of(true, false, "never")),
            Map.entry("link", List.of("all", "http", "gateway", "database", "kafka", "key-value")),
            Map.entry("node", List.of("service", "broker", "redis", "database", "postgres")),
            Map.entry("direction", List.of("upstream", "downstream", "both")),
            Map.entry("hold", List.of(true, false)),
            Map.entry("attributes", List.of(Map.of(), Map.of("latency", 300, "jitter", 5), Map.of("delay", 7))),
            Map.entry("operation", List.of("requeue")),
            Map.entry("table", List.of("payments")),
            Map.entry("statements", List.of("all", "writes")),
            Map.entry("copies", List.of(2, 3, 50)));

    private static final List<String> STEPS = List.of(
            "serve POST /orders/{id}",
            "payment call charge|capture #2",
            "handler-commit",
            "order produce commands",
            "deliver",
            "payment statement select:inbox #2",
            "order command multi decr:seats:{id} set:pass:{id}");

    @Property(seed = "1", tries = 30)
    void aFaultOfAnyKindReadsBackFromItsOwnFields(@ForAll Random random) {
        for (FaultKind kind : FaultKinds.ALL) {
            Fault fault = Stream.generate(() -> readIfValid(anyFields(kind, random)))
                    .limit(1_000)
                    .flatMap(Optional::stream)
                    .findFirst()
                    .orElseThrow();

            assertThat(fault.kind()).isEqualTo(kind);
            assertThat(read(fault.fields())).isEqualTo(fault);
        }
    }

    @Test
    void aTimerKeepsItsName() {
        Map<String, Object> fields =
                Map.of("do", "delay-reply", "at", "call", "for", "settles", "repeat", List.of("retryBudget", 12));

        assertThat(read(fields).fields()).isEqualTo(fields);
    }

    private static Map<String, Object> anyFields(FaultKind kind, Random random) {
        Map<String, Object> fields = new HashMap<>(Map.of("do", kind.label()));
        if (kind.reach() != Reach.CLIENT) {
            fields.put("at", anyOf(STEPS, random));
        }
        kind.options().stream()
                .filter(any -> random.nextInt(4) > 0)
                .forEach(option -> fields.put(option, anyOf(VALUES.get(option), random)));
        if ("start".equals(fields.get("when"))) {
            fields.put("after", anyOf(VALUES.get("after"), random));
        }
        return fields;
    }

    private static Object anyOf(List<?> values, Random random) {
        return values.get(random.nextInt(values.size()));
    }

    private static Optional<Fault> readIfValid(Map<String, Object> fields) {
        try {
            return Optional.of(read(fields));
        } catch (BadInput e) {
            return Optional.empty();
        }
    }

    /** After another fault, so that it may come afterwards. */
    private static Fault read(Map<String, Object> fields) {
        String file = Document.write(Map.of("faults", List.of(Map.of("do", "twin"), fields)));
        return Samples.scenario(file).parts().get(0).faults().get(1);
    }
}
