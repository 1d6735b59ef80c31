package dev.chargeonce.steps;

import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Trace;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The steps of one key so far. */
final class KeySteps {
    private record Carrying(StepName name, UUID record) {}

    private final Map<StepName, Integer> counts = new HashMap<>();
    private final Map<StepName, Integer> attempts = new HashMap<>();
    private final Map<Carrying, Integer> occurrenceOfRecord = new HashMap<>();

    /** Here an entry's beat is still the gate's, which also counts those in which this key did not move. */
    private final Map<String, Trace.Entry> answered = new LinkedHashMap<>();

    private final long beganMs;
    private CompletableFuture<Boolean> nextChange = new CompletableFuture<>();

    KeySteps(long beganMs) {
        this.beganMs = beganMs;
    }

    /** Whether the step shows progress. The same retry over and over does not. */
    boolean isNew(StepName name, @Nullable UUID record) {
        return record == null ? !counts.containsKey(name) : !occurrenceOfRecord.containsKey(new Carrying(name, record));
    }

    /** A record that is sent or delivered again is the same occurrence, so a retry does not shift those after it. */
    int count(StepName name, @Nullable UUID record) {
        attempts.merge(name, 1, Integer::sum);
        return record == null
                ? counts.merge(name, 1, Integer::sum)
                : occurrenceOfRecord.computeIfAbsent(
                        new Carrying(name, record), any -> counts.merge(name, 1, Integer::sum));
    }

    void answered(LiveStep step) {
        Trace.Entry entry = new Trace.Entry(
                step.name(),
                step.occurrence(),
                step.atMs() - beganMs,
                step.beat(),
                step.message().idempotent());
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

    Map<StepName, Integer> attempts() {
        return Map.copyOf(attempts);
    }

    List<Trace.Entry> trace() {
        NavigableSet<Integer> passes = new TreeSet<>();
        answered.values().stream()
                .filter(step -> step.name().kind() == StepKind.PRODUCE && step.beat() > 0)
                .forEach(step -> passes.add(step.beat()));
        return answered.values().stream()
                .sorted(Comparator.comparingLong(Trace.Entry::afterMs))
                .map(step -> new Trace.Entry(
                        step.name(),
                        step.occurrence(),
                        step.afterMs(),
                        passes.headSet(step.beat(), true).size(),
                        step.idempotent()))
                .toList();
    }
}
