package dev.chargeonce.system;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.gateway.Gateway;
import dev.chargeonce.input.Document;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Reads a system file, and refuses one that is wrong in any way that shows without starting the system. */
public final class SystemFileReader {
    private static final Duration LEAST_DEFAULT_BOUND = Duration.ofSeconds(30);

    private SystemFileReader() {}

    /** Reads the file with these values for its variables, as from {@code --set}. */
    public static SystemFile read(Path file, Map<String, String> settings) {
        Value document = Document.read(file);
        Variables variables = new Variables(file, top(document), settings);
        Fields top = top(document.expanding(variables::fillIn));
        boolean hasGateway = top.find("gateway").isPresent();
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        List<Service> services = List.copyOf(
                nonEmpty(top.get("services"), (name, value) -> Service.read(name, value, folder, variables, hasGateway))
                        .values());
        List<String> names = services.stream().map(Service::name).toList();
        Set<String> databases = services.stream()
                .flatMap(service -> Stream.ofNullable(service.database()))
                .collect(toSet());
        var instructions = new InstructionReader(names, hasGateway, databases, variables);
        Map<String, Flow> flows = nonEmpty(top.get("flows"), instructions::flow);
        boolean usesBroker = services.stream().anyMatch(Service::usesBroker);
        return new SystemFile(
                file,
                variables.values(),
                services,
                images(top),
                top.find("gateway").map(gateway -> gateway(gateway, names)),
                timers(top),
                flows,
                Books.read(top, databases, flows.values()),
                Messaging.read(top, databases, usesBroker, variables),
                top.mapping("steps", (name, step) -> step.parsed(text -> StepPattern.parse(text, names))),
                top.mapping("operations", (name, operation) -> instructions.operation(operation)));
    }

    private static Fields top(Value document) {
        return document.fields(
                "vars",
                "services",
                "images",
                "gateway",
                "retryBudget",
                "longestTimer",
                "settles",
                "flows",
                "outcome",
                "payments",
                "refunds",
                "effects",
                "invariants",
                "outboxes",
                "deadLetters",
                "newMessageId",
                "steps",
                "operations");
    }

    private static <T> Map<String, T> nonEmpty(Value mapping, BiFunction<String, Value, T> reader) {
        Map<String, T> read = mapping.mapping(reader);
        if (read.isEmpty()) {
            throw mapping.error("at least one is needed");
        }
        return read;
    }

    private static SystemFile.Images images(Fields top) {
        return top.find("images")
                .map(value -> value.fields("postgres", "kafka"))
                .map(images -> new SystemFile.Images(
                        images.text("postgres").orElse(null),
                        images.text("kafka").orElse(null)))
                .orElse(new SystemFile.Images(null, null));
    }

    private static SystemFile.GatewayUse gateway(Value value, List<String> services) {
        Fields gateway = value.fields("dialect", "webhook", "webhookSecret", "nearMissFails");
        return new SystemFile.GatewayUse(
                gateway.get("dialect").oneOf("dialect", Gateway.dialects()),
                gateway.find("webhook")
                        .map(webhook -> Address.read(webhook, services))
                        .orElse(null),
                gateway.text("webhookSecret").orElse("whsec_test"),
                gateway.flag("nearMissFails", false));
    }

    private static SystemFile.Timers timers(Fields top) {
        Duration retryBudget = positive(top.get("retryBudget"));
        Duration longestTimer = positive(top.get("longestTimer"));
        Duration settles = top.find("settles")
                .map(SystemFileReader::positive)
                .orElse(Collections.max(List.of(LEAST_DEFAULT_BOUND, longestTimer.multipliedBy(4))));
        if (settles.compareTo(longestTimer) <= 0) {
            throw top.get("settles")
                    .error(
                            "'settles' must be longer than 'longestTimer', or a system that is only waiting looks stuck");
        }
        return new SystemFile.Timers(retryBudget, longestTimer, settles);
    }

    private static Duration positive(Value value) {
        if (value.duration().toMillis() == 0) {
            throw value.error("the duration must be at least 1ms");
        }
        return value.duration();
    }
}
