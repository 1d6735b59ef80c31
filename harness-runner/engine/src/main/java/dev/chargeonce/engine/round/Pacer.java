package dev.chargeonce.engine.round;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.engine.client.Customer;
import dev.chargeonce.engine.stack.Background;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.engine.steps.RelayGate;
import dev.chargeonce.engine.steps.Tracker;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.system.SystemFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * Moves the keys of a round in step, one pass of the relays at a time, so that all reach their faults at once. A key
 * with less far to go sets off later. The control shows how many passes each step takes.
 */
final class Pacer {
    private static final Duration POLL = Duration.ofMillis(4);

    /** With no step for this long, the control's keys are all waiting for a relay. */
    private static final long QUIET_MS = 90;

    private static final long LEAST_SILENCE_MS = 300;
    private static final long LONGEST_STAGGER_MS = 1_000;

    private record PacedKey(Key key, Trace trace, int firstPass) {}

    private final RunningStack stack;
    private final Tracker tracker;
    private final RelayGate gate;

    Pacer(RunningStack stack) {
        this.stack = stack;
        this.tracker = stack.tracker();
        this.gate = tracker.gate();
    }

    /** Allows the relays a pass whenever the system has come to a stand, until {@code over}. Each step then shows its pass. */
    void countPassesUntil(BooleanSupplier over) {
        gate.close(tracker.outboxTables());
        AtomicLong lastPassMs = new AtomicLong(nowMs());
        Background background = stack.background();
        var unused = background.run(() -> background.until(POLL, Duration.ofDays(1), () -> {
            if (gate.isHolding() && isStill(lastPassMs.get(), QUIET_MS)) {
                gate.allowPass(Set.of());
                lastPassMs.set(nowMs());
            }
            return over.getAsBoolean();
        }));
    }

    /**
     * Returns once every key is on the last stretch to its step, and says how long that stretch may take.
     *
     * @param setOff starts a case's key after a delay
     */
    Duration sendInStep(Map<Case, Customer> targets, List<Trace> traces, BiConsumer<Case, Duration> setOff) {
        SystemFile.Timers timers = stack.timers();
        int last = targets.keySet().stream()
                .mapToInt(each -> each.path().relayPass())
                .max()
                .orElse(0);
        if (last == 0 || targets.size() == 1) {
            return stagger(targets.keySet(), setOff).plus(timers.retryBudget()).plus(timers.quietTime());
        }
        Map<String, Trace> traceOfFlow = traces.stream().collect(toMap(Trace::flow, trace -> trace));
        long longestSilenceMs = Math.max(LEAST_SILENCE_MS, 3 * longestGapMs(traces) / 2);
        List<PacedKey> pacedKeys = new ArrayList<>();
        gate.close(tracker.outboxTables());
        for (int pass = 0; pass < last; pass++) {
            int now = pass;
            targets.forEach((planned, customer) -> {
                if (planned.path().relayPass() == last - now) {
                    pacedKeys.add(new PacedKey(customer.key(), requireNonNull(traceOfFlow.get(planned.flow())), now));
                    setOff.accept(planned, Duration.ZERO);
                }
            });
            awaitEndOf(pass, pacedKeys, longestSilenceMs);
            if (pass + 1 < last) {
                gate.allowPass(relaysOf(pass + 1, pacedKeys));
            }
        }
        Map<Key, Long> claimed = new HashMap<>();
        Set<String> polledTables = new HashSet<>();
        targets.forEach((planned, customer) -> Optional.ofNullable(
                        planned.path().polledTable())
                .ifPresent(table -> {
                    polledTables.add(table);
                    claimed.put(customer.key(), (long) planned.path().stepsBefore());
                }));
        // Any other poller is a single thread too, and is kept waiting until all of its keys have their rows.
        gate.close(polledTables);
        targets.keySet().stream()
                .filter(planned -> planned.path().relayPass() == 0)
                .forEach(planned -> setOff.accept(planned, Duration.ZERO));
        var unused = stragglers(claimed, longestSilenceMs);
        gate.open();
        return timers.longestTimer();
    }

    /** With no relay to pace them, keys that share a kill set off by the time that they took in the control. */
    private static Duration stagger(Set<Case> cases, BiConsumer<Case, Duration> setOff) {
        long longestLeadMs =
                cases.stream().mapToLong(each -> each.path().leadMs()).max().orElse(0);
        for (Case planned : cases) {
            long delayMs = Math.min(longestLeadMs - planned.path().leadMs(), LONGEST_STAGGER_MS);
            setOff.accept(planned, Duration.ofMillis(planned.reach().compareTo(Reach.PROCESS) >= 0 ? delayMs : 0));
        }
        return Duration.ofMillis(longestLeadMs);
    }

    /** A key that falls behind is not waited for again. It will miss its fault, and get another round. */
    private void awaitEndOf(int pass, List<PacedKey> pacedKeys, long longestSilenceMs) {
        Set<Key> behind = stragglers(
                pacedKeys.stream()
                        .collect(toMap(
                                PacedKey::key,
                                each -> each.trace.steps().stream()
                                        .filter(step -> step.relayPass() <= pass - each.firstPass)
                                        .count())),
                longestSilenceMs);
        pacedKeys.removeIf(each -> behind.contains(each.key));
    }

    /** Waits until each key has taken this many steps, or the system stands still, and returns those that have not. */
    private Set<Key> stragglers(Map<Key, Long> steps, long longestSilenceMs) {
        long beganMs = nowMs();
        Map<Key, Long> due = new HashMap<>(steps);
        stack.background().until(POLL, stack.timers().retryBudget(), () -> {
            due.entrySet().removeIf(each -> tracker.answeredCount(each.getKey()) >= each.getValue());
            return due.isEmpty()
                    || nowMs() - Math.max(beganMs, tracker.activity().lastStepMs()) >= longestSilenceMs;
        });
        return due.keySet();
    }

    private static Set<String> relaysOf(int pass, List<PacedKey> pacedKeys) {
        return pacedKeys.stream()
                .flatMap(each -> each.trace.inRelayPass(pass - each.firstPass).stream())
                .map(Trace.Entry::name)
                .filter(name -> name.kind() == StepKind.PRODUCE)
                .map(StepName::service)
                .collect(toSet());
    }

    /** A system with slow polls is silent for as long as they take. */
    private static long longestGapMs(List<Trace> traces) {
        return traces.stream()
                .map(Trace::steps)
                .flatMapToLong(steps -> IntStream.range(1, steps.size())
                        .mapToLong(index -> steps.get(index).afterMs()
                                - steps.get(index - 1).afterMs()))
                .max()
                .orElse(0);
    }

    private boolean isStill(long sinceMs, long forMs) {
        Tracker.Activity activity = tracker.activity();
        return activity.inFlight() == 0 && nowMs() - Math.max(sinceMs, activity.lastStepMs()) >= forMs;
    }

    private long nowMs() {
        return stack.nowMs();
    }
}
