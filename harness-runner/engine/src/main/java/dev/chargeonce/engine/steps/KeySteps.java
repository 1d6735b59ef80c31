package dev.chargeonce.engine.steps;

import dev.chargeonce.api.step.BrokerRecord;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.plan.Trace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The steps of one key so far. */
final class KeySteps {
    /** Beyond this, a statement is one turn of a loop. */
    private static final int MOST_STATEMENTS_OF_A_NAME = 8;

    private record Carrying(StepName name, UUID record) {}

    private record Numbered(StepName name, int occurrence) {}

    private final Map<StepName, Integer> counts = new HashMap<>();
    private final Map<StepName, Integer> attempts = new HashMap<>();
    private final Map<Carrying, Integer> occurrenceOfRecord = new HashMap<>();

    /** Here an entry's relay pass is still the gate's, which also counts those in which this key did not move. */
    private final Map<String, Trace.Entry> answered = new LinkedHashMap<>();

    private final Map<StepName, Integer> statementCounts = new HashMap<>();
    private final List<Trace.Entry> statements = new ArrayList<>();
    private final long beganMs;
    private final SentRecords sent;
    private final Set<Numbered> raced = new HashSet<>();
    private long lastStepMs;
    private long lastServedMs = -1;
    private int progress;
    private CompletableFuture<Boolean> nextChange = new CompletableFuture<>();

    KeySteps(long beganMs, SentRecords sent) {
        this.beganMs = beganMs;
        this.sent = sent;
    }

    /** How many steps have shown progress. The same retry over and over does not. */
    int progress() {
        return progress;
    }

    /** A record that is sent or delivered again is the same occurrence, so a retry does not shift those after it. */
    int count(StepName name, @Nullable BrokerRecord record, long exchange) {
        attempts.merge(name, 1, Integer::sum);
        if (record == null) {
            progress += counts.containsKey(name) ? 0 : 1;
            return counts.merge(name, 1, Integer::sum);
        }
        int occurrence = occurrenceOfRecord.computeIfAbsent(
                new Carrying(name, record.fingerprint()),
                any -> sent.repeatedBy(name, record, exchange).orElseGet(() -> {
                    progress++;
                    return counts.merge(name, 1, Integer::sum);
                }));
        if (name.kind() == StepKind.PRODUCE || name.kind() == StepKind.TRANSACTION_COMMIT) {
            sent.sending(name, record, occurrence, exchange);
        }
        return occurrence;
    }

    /** Counts a statement, and returns its occurrence. */
    int ran(StepName name, long atMs, int pass) {
        int occurrence = statementCounts.merge(name, 1, Integer::sum);
        if (occurrence <= MOST_STATEMENTS_OF_A_NAME) {
            statements.add(new Trace.Entry(name, occurrence, atMs - beganMs, pass, Set.of()));
        }
        return occurrence;
    }

    void began(StepName name, long atMs) {
        lastStepMs = atMs;
        if (name.kind() == StepKind.SERVE && !name.subject().startsWith("webhook")) {
            lastServedMs = atMs;
        }
    }

    long lastStepMs() {
        return lastStepMs;
    }

    long lastServedMs() {
        return lastServedMs;
    }

    void markRaced(StepName name, int occurrence) {
        raced.add(new Numbered(name, occurrence));
    }

    void mayGoUnacknowledged(LiveStep step) {
        sent.mayGoUnacknowledged(step.name(), step.occurrence());
    }

    void answered(LiveStep step, StepResult result) {
        Set<StepTrait> traits = step.traits(result);
        if (raced.contains(new Numbered(step.name(), step.occurrence()))) {
            traits.add(StepTrait.RACED);
        }
        Trace.Entry entry = new Trace.Entry(step.name(), step.occurrence(), step.atMs() - beganMs, step.pass(), traits);
        answered.putIfAbsent(entry.label(), entry);
        if (step.name().kind() != StepKind.PRODUCE && step.name().kind() != StepKind.DELIVER) {
            nextChange.complete(true);
        }
    }

    CompletableFuture<Boolean> nextChange() {
        nextChange = nextChange.isDone() ? new CompletableFuture<>() : nextChange;
        return nextChange;
    }

    int answeredCount() {
        return answered.size();
    }

    int attemptsAt(StepName name) {
        return attempts.getOrDefault(name, 0);
    }

    Map<StepName, Integer> attempts() {
        return Map.copyOf(attempts);
    }

    List<Trace.Entry> trace() {
        return inOwnPasses(answered.values());
    }

    List<Trace.Entry> statements() {
        return inOwnPasses(statements);
    }

    private List<Trace.Entry> inOwnPasses(Collection<Trace.Entry> entries) {
        NavigableSet<Integer> passes = new TreeSet<>();
        answered.values().stream()
                .filter(step -> step.name().kind() == StepKind.PRODUCE && step.relayPass() > 0)
                .forEach(step -> passes.add(step.relayPass()));
        return entries.stream()
                .sorted(Comparator.comparingLong(Trace.Entry::afterMs))
                .map(step -> new Trace.Entry(
                        step.name(),
                        step.occurrence(),
                        step.afterMs(),
                        passes.headSet(step.relayPass(), true).size(),
                        step.traits()))
                .toList();
    }
}
