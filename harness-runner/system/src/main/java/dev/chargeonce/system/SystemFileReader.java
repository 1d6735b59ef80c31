package dev.chargeonce.system;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.server.ServerKind;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.input.Document;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Reads a system file, and refuses one that is wrong in any way that shows without starting the system. */
public final class SystemFileReader {
    private static final Duration LEAST_DEFAULT_BOUND = Duration.ofSeconds(30);

    private SystemFileReader() {}

    /** Reads the file with these values for its variables, as from {@code --set}. */
    public static SystemFile read(Path file, Map<String, String> settings, List<ServerKind> kinds) {
        Value document = Document.read(file);
        Variables variables = new Variables(file, top(document), settings);
        Fields top = top(document.expanding(variables::fillIn));
        GivenSecrets.learn(file, top, variables.values());
        return read(file, variables, top, kinds);
    }

    private static SystemFile read(Path file, Variables variables, Fields top, List<ServerKind> kinds) {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        List<String> neighbours = neighbours(top);
        ServersReader serversReader = new ServersReader(top, kinds, neighbours, variables);
        ServiceReader programs = new ServiceReader(folder, variables, neighbours, serversReader);
        List<Service> services =
                List.copyOf(nonEmpty(top.get("services"), programs::service).values());
        List<String> names = services.stream().map(Service::name).toList();
        List<ServerDefinition> servers = serversReader.serversOf(services);
        QueryReader queries = new QueryReader(servers);
        List<String> brokers = servers.stream()
                .filter(server -> server.kind().role() == ServerRole.BROKER)
                .map(ServerDefinition::name)
                .toList();
        boolean usesBroker = !brokers.isEmpty();
        AmountsReader amounts = new AmountsReader(top.find("amounts"));
        var instructions = new InstructionReader(
                Stream.concat(names.stream(), top.find("gateway").map(any -> Address.GATEWAY).stream())
                        .toList(),
                queries,
                brokers,
                variables,
                amounts);
        List<Instruction> setup = instructions.sharedSetup(top.items("setup"));
        Map<String, Flow> flows = instructions.flows(top.get("flows"));
        Optional<GatewayUse> gateway =
                top.find("gateway").map(value -> GatewayUse.read(value, variables, names, amounts));
        var surroundings = new SystemFile.Surroundings(
                List.copyOf(top.mapping("dependencies", programs::dependency).values()),
                List.copyOf(top.mapping("stubs", (name, stub) -> StubFile.read(name, stub, folder))
                        .values()),
                FixedHost.read(
                        top,
                        Stream.concat(neighbours.stream(), servers.stream().map(ServerDefinition::name))
                                .toList(),
                        gateway.map(GatewayUse::dialect).orElse(null)),
                top.find("topics").map(topics -> topics(topics, usesBroker)).orElse(Map.of()),
                setup);

        SystemFile.Timers timers = timers(top, variables);
        Books books = new BooksReader(
                        queries,
                        variables,
                        flows,
                        instructions,
                        amounts,
                        gateway.map(GatewayUse::effects).orElse(List.of()))
                .read(top);
        return new SystemFile(
                file,
                variables.safeToStore(),
                services,
                surroundings,
                servers,
                kinds,
                gateway,
                timers,
                flows,
                books,
                Messaging.read(top, queries, usesBroker, variables),
                top.mapping("steps", (name, step) -> step.parsed(text -> StepPattern.parse(text, names))),
                top.mapping("operations", (name, operation) -> instructions.operation(operation.items())),
                instructions.operation(top.items("reconcile")),
                Requirements.read(top, books.invariants().keySet()));
    }

    private static List<String> neighbours(Fields top) {
        List<String> names = new ArrayList<>();
        for (String kind : List.of("services", "dependencies", "stubs")) {
            top.mapping(kind, (name, value) -> {
                if (names.contains(name)) {
                    throw value.error("the name '" + name + "' is taken");
                }
                return names.add(ServiceReader.requireName(name, value));
            });
        }
        top.find("gateway").ifPresent(any -> names.add(Address.GATEWAY));
        return names;
    }

    private static Map<String, Integer> topics(Value topics, boolean usesBroker) {
        if (!usesBroker) {
            throw topics.error("there are topics, but no service is given ${kafka.bootstrap}");
        }
        return topics.isMapping()
                ? topics.mapping((name, partitions) -> partitions.number(1, 100))
                : topics.texts().stream().distinct().collect(toMap(name -> name, name -> 0));
    }

    private static Fields top(Value document) {
        return document.fields(
                "vars",
                "services",
                "servers",
                "dependencies",
                "stubs",
                "hosts",
                "topics",
                "setup",
                "reconcile",
                "require",
                "known",
                "images",
                "gateway",
                "retryBudget",
                "longestTimer",
                "settles",
                "amounts",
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

    private static SystemFile.Timers timers(Fields top, Variables variables) {
        Duration retryBudget = timer(top, "retryBudget", variables).orElse(Duration.ofSeconds(150));
        Optional<Duration> statedTimer = timer(top, "longestTimer", variables);
        Duration longestTimer = statedTimer.orElse(Duration.ofMinutes(1));
        Optional<Duration> known = timer(top, "settles", variables)
                .or(() ->
                        statedTimer.map(timer -> Collections.max(List.of(LEAST_DEFAULT_BOUND, timer.multipliedBy(4)))));
        Duration settles = known.orElse(SystemFile.Timers.PAST_USUAL_DEADLINES);
        if (statedTimer.isEmpty()) {
            longestTimer = Collections.min(List.of(longestTimer, settles.dividedBy(4)));
        }
        if (settles.compareTo(longestTimer) <= 0) {
            throw top.get("settles")
                    .error(
                            "'settles' must be longer than 'longestTimer', or a system that is only waiting looks stuck");
        }
        return new SystemFile.Timers(retryBudget, longestTimer, settles, known.isPresent());
    }

    private static Optional<Duration> timer(Fields top, String name, Variables variables) {
        return top.find(name).flatMap(variables::ifItApplies).map(SystemFileReader::positive);
    }

    private static Duration positive(Value value) {
        if (value.duration().toMillis() == 0) {
            throw value.error("the duration must be at least 1ms");
        }
        return value.duration();
    }
}
