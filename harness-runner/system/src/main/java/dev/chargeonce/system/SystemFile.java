package dev.chargeonce.system;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.server.ServerKind;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.SystemShape.Feature;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.plan.Workload;
import dev.chargeonce.runtime.RuntimeKind;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A system under test, with its variables filled in. {@code variables} leaves out any that may be a secret. */
public record SystemFile(
        Path file,
        Map<String, String> variables,
        List<Service> services,
        Surroundings surroundings,
        List<ServerDefinition> servers,
        List<ServerKind> knownKinds,
        Optional<GatewayUse> gateway,
        Timers timers,
        Map<String, Flow> flows,
        Books books,
        Messaging messaging,
        Map<String, StepPattern> namedSteps,
        Map<String, List<Instruction>> operations,
        List<Instruction> reconcile,
        Requirements requirements) {

    /** What must be there before the first order. {@code topics} gives the partitions of each, or 0 for the usual number. */
    public record Surroundings(
            List<Service> dependencies,
            List<StubFile> stubs,
            List<FixedHost> hosts,
            Map<String, Integer> topics,
            List<Instruction> setup) {}

    /**
     * How long the system takes.
     *
     * @param retryBudget an outage this long outlasts the system's quick retries
     * @param longestTimer its slowest lease, poll or back-off
     * @param settles the bound within which every order is final after healing
     * @param settlesIsKnown false if the file gives no hint of it, so that an order gets a day where time is skipped
     */
    public record Timers(Duration retryBudget, Duration longestTimer, Duration settles, boolean settlesIsKnown) {
        /** Many a saga gives an order up after half an hour. */
        static final Duration PAST_USUAL_DEADLINES = Duration.ofMinutes(40);

        /** Most daily jobs come round within it, and a provider still knows the keys of the calls before it. */
        static final Duration MOST_OF_A_DAY = Duration.ofHours(20);

        /** Whatever was waiting on a timer has had its turn by then. */
        public Duration quietTime() {
            return longestTimer.plus(longestTimer.dividedBy(4));
        }

        /** Outlasts the saga's deadline and every lease. At its longest, it is past half an hour, or twelve slow tries. */
        public Duration longOutage() {
            return Collections.min(List.of(settles, PAST_USUAL_DEADLINES));
        }
    }

    public List<ServerDefinition> servers(ServerRole role) {
        return servers.stream().filter(server -> server.kind().role() == role).toList();
    }

    public Service service(String name) {
        return services.stream()
                .filter(service -> service.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    public void requireStartableIn(RuntimeKind runtime) {
        Stream.concat(services.stream(), surroundings.dependencies.stream())
                .forEach(service -> service.requireStartableIn(runtime));
    }

    public Flow flow(String name) {
        return requireNonNull(flows.get(name), name);
    }

    public Workload workload(long seed) {
        return new Workload(
                seed,
                flows.keySet(),
                flows.values().stream()
                        .collect(toMap(Flow::name, flow -> flow.amounts().step())));
    }

    public CheckableFacts checkableFacts() {
        return new CheckableFacts(
                gateway.filter(GatewayUse::takesPayments).isPresent(),
                books.payments() != null,
                books.refunds() != null,
                !messaging.outboxes().isEmpty(),
                books.effects().stream().map(Books.Effect::terms).toList(),
                List.copyOf(books.invariants().keySet()),
                gateway.filter(GatewayUse::nearMissFails).isPresent(),
                Stream.of(CheckableFacts.Lack.values()).filter(this::lacks).collect(toSet()),
                requirements.policy());
    }

    private boolean lacks(CheckableFacts.Lack lack) {
        return switch (lack) {
            case DATABASE -> !has(Feature.DATABASE);
            case IDEMPOTENCY_KEY -> !has(Feature.IDEMPOTENCY_KEY);
            case AMOUNTS_AT_GATEWAY -> gateway.filter(GatewayUse::lacksAmounts).isPresent();
        };
    }

    private boolean canTellTwinsApart() {
        Set<String> shared = new HashSet<>(List.of("amount", "ref"));
        flows.values().forEach(flow -> shared.addAll(flow.sharedByTwins()));
        flows.values().forEach(flow -> shared.addAll(flow.amounts().namesFor("amount")));
        return books.pickByNoneOf(shared)
                && gateway.filter(GatewayUse::byAmount).isEmpty()
                && flows.values().stream()
                        .noneMatch(flow ->
                                flow.anonymous() || !Collections.disjoint(flow.sharedByTwins(), Flow.KEY_SHAPES));
    }

    public SystemShape shape() {
        return new SystemShape(
                services.stream().map(Service::name).collect(toSet()),
                flows.keySet(),
                messaging.outboxTables(),
                namedSteps,
                operations.keySet(),
                Stream.of(Feature.values()).filter(this::has).collect(toSet()),
                Map.of(
                        "retryBudget",
                        timers.retryBudget,
                        "longestTimer",
                        timers.longestTimer,
                        "quietTime",
                        timers.quietTime(),
                        "longOutage",
                        timers.longOutage(),
                        TimeSpan.HOURS,
                        Timers.MOST_OF_A_DAY,
                        "settles",
                        timers.settles),
                servers.stream()
                        .map(server -> shapeOf(server.name(), server.kind()))
                        .toList(),
                knownKinds.stream().map(kind -> shapeOf(kind.name(), kind)).toList(),
                flowParts().values().stream()
                        .collect(toMap(parts -> parts.flow().name(), FlowParts::offer)));
    }

    /** Of each flow but the reversed ones. */
    public Map<String, FlowParts> flowParts() {
        return new FlowSplitter(this, canTellTwinsApart()).parts();
    }

    private static SystemShape.Server shapeOf(String name, ServerKind kind) {
        return new SystemShape.Server(name, kind.role(), kind.errors());
    }

    private boolean has(Feature feature) {
        return switch (feature) {
            case DATABASE -> !servers(ServerRole.DATABASE).isEmpty();
            case KEY_VALUE -> !servers(ServerRole.KEY_VALUE).isEmpty();
            case BROKER -> !servers(ServerRole.BROKER).isEmpty();
            case GATEWAY -> gateway.isPresent();
            case WEBHOOK -> gateway.filter(use -> use.webhook() != null).isPresent();
            case OUTBOX -> !messaging.outboxes().isEmpty();
            case REFUND -> books.refunds() != null;
            case IDEMPOTENCY_KEY ->
                flows.values().stream().allMatch(flow -> flow.order().retry());
            case OTHER_BODY ->
                flows.values().stream().allMatch(flow -> flow.order().otherBody() != null);
            case RACE -> flows.values().stream().anyMatch(flow -> flow.race() != null);
            case QUERIES_BY_KEY -> canTellTwinsApart();
            case NEW_MESSAGE_ID -> messaging.newMessageId() != null;
        };
    }
}
