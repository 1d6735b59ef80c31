package dev.chargeonce.fault;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.history.Labels;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * As much of a system file as a scenario can refer to.
 *
 * @param namedSteps steps that only the system can point out, which a scenario writes as {@code $name}
 * @param timers such as {@code retryBudget}, which a scenario can use as durations
 * @param servers the system's own
 * @param knownKinds one for each technology, under its default server name
 * @param offers for each flow but the reversed ones
 */
public record SystemShape(
        Set<String> services,
        Set<String> flows,
        Set<String> outboxTables,
        Map<String, StepPattern> namedSteps,
        Set<String> operations,
        Set<Feature> features,
        Map<String, Duration> timers,
        List<Server> servers,
        List<Server> knownKinds,
        Map<String, FlowOffer> offers) {

    /** Ends the name of a flow that is another with its race the other way round. Only an overlap is aimed at it. */
    public static final String REVERSED = "/reversed";

    public record Server(String name, ServerRole role, ErrorCodes errors) {}

    public TimeSpan timer(String name) {
        return new TimeSpan(requireNonNull(timers.get(name), name), name);
    }

    public FlowOffer offerOf(String flow) {
        return requireNonNull(offers.get(flow), flow);
    }

    public TimeSpan retryBudget() {
        return timer("retryBudget");
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    /** By role, and then by name. */
    public List<Server> serversInOrder() {
        return servers.stream()
                .sorted(Comparator.comparing(Server::role).thenComparing(Server::name))
                .toList();
    }

    public enum Feature {
        DATABASE,
        KEY_VALUE,
        BROKER,
        GATEWAY,
        WEBHOOK,
        OUTBOX,
        REFUND,
        IDEMPOTENCY_KEY,
        OTHER_BODY,
        RACE,
        /** No query picks rows by amount or product, which twins share. */
        QUERIES_BY_KEY,
        NEW_MESSAGE_ID;

        /** As in "the system has no ...". */
        public String words() {
            return this == KEY_VALUE ? "key-value store" : Labels.of(this).replace('-', ' ');
        }

        public static Feature of(ServerRole role) {
            return switch (role) {
                case DATABASE -> DATABASE;
                case KEY_VALUE -> KEY_VALUE;
                case BROKER -> BROKER;
            };
        }
    }
}
