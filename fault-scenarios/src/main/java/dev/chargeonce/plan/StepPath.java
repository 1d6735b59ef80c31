package dev.chargeonce.plan;

import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.Writes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How a key gets to the step of its first fault, which decides which other cases can share its round.
 *
 * @param relayPass how many passes of an outbox relay come before the step
 * @param leadMs how long the key takes to get there
 * @param onTheWay where another key's fault would hold this one up, since the last pass of a relay
 * @param polledTable the table, other than an outbox, whose rows its step may be a poller's claim of
 */
public record StepPath(
        int relayPass,
        long leadMs,
        CodeLocation location,
        Batching batching,
        Set<CodeLocation> onTheWay,
        int stepsBefore,
        @Nullable String polledTable) {
    /** For a case with no step of its own. */
    public static final StepPath NONE = new StepPath(0, 0, CodeLocation.NONE, Batching.NONE, Set.of(), 0, null);

    /** What else travels in the message of the step. */
    public enum Batching {
        NONE,
        /** Records of other keys, which share its fate. */
        RECORDS,
        /** Rows of other keys. Such steps are told apart only by their number, which any retry shifts. */
        ROWS
    }

    public static StepPath to(Trace.Entry step, Trace trace, Set<String> outboxTables) {
        List<Trace.Entry> earlier = trace.stepsBefore(step);
        List<Trace.Entry> before = earlier.stream()
                .filter(each -> each.relayPass() == step.relayPass())
                .toList();
        Set<CodeLocation> onTheWay = new HashSet<>();
        for (int index = 0; trace.hasRelayPasses() && index < before.size(); index++) {
            if (isOnScarceThread(before.get(index), before.subList(0, index))) {
                onTheWay.add(CodeLocation.of(before.get(index).name(), before.subList(0, index)));
            }
        }
        boolean tendsRows = step.name().kind() == StepKind.STATEMENT
                ? Writes.parse(step.name().subject()).onlyMaintain(outboxTables)
                : step.tendedTable().isPresent();
        Batching batching = tendsRows && trace.hasRelayPasses()
                ? Batching.ROWS
                : step.name().kind().isAtBroker() ? Batching.RECORDS : Batching.NONE;
        return new StepPath(
                step.relayPass(),
                step.afterMs(),
                CodeLocation.of(step.name(), before),
                batching,
                onTheWay,
                earlier.size(),
                step.tendedTable()
                        .filter(table -> !outboxTables.contains(table))
                        .orElse(null));
    }

    StepPath withLead(long otherLeadMs) {
        return new StepPath(relayPass, otherLeadMs, location, batching, onTheWay, stepsBefore, polledTable);
    }

    /** Whether it lies behind a delivery to this service, and so may need one of its few consumer threads. */
    boolean followsDeliveryTo(String service) {
        CodeLocation delivery = CodeLocation.atBroker(service, StepKind.DELIVER);
        return location.equals(delivery) || onTheWay.contains(delivery);
    }

    /** Pollers and consumers have few threads. Those that serve or make HTTP requests are taken to have many. */
    private static boolean isOnScarceThread(Trace.Entry step, List<Trace.Entry> before) {
        Predicate<StepKind> came = kind -> before.stream()
                .map(Trace.Entry::name)
                .anyMatch(name ->
                        name.kind() == kind && name.service().equals(step.name().service()));
        if (step.tendedTable().isPresent()) {
            return !came.test(StepKind.PRODUCE);
        }
        return switch (step.name().kind()) {
            case PRODUCE, DELIVER, TRANSACTION_COMMIT -> true;
            case COMMIT, CALL, COMMAND, STATEMENT -> came.test(StepKind.DELIVER) && !came.test(StepKind.OFFSET_COMMIT);
            case SERVE, OFFSET_COMMIT -> false;
        };
    }
}
