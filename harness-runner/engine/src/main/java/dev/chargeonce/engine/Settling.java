package dev.chargeonce.engine;

import dev.chargeonce.client.Customer;
import dev.chargeonce.deploy.Deployment;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.Event.RoundEnded.Rest;
import dev.chargeonce.history.Key;
import dev.chargeonce.observe.Auditor;
import dev.chargeonce.steps.Tracker;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Waits, with no new traffic and no restart, until the system has nothing left to do. */
final class Settling {
    static final Duration POLL = Duration.ofMillis(25);
    private static final long LAG_SAMPLE_MS = 500;

    private final Deployment deployment;
    private final Stage stage;
    private final Auditor auditor;
    private final Collection<Customer> customers;
    private final Deque<Customer> unfinished = new ArrayDeque<>();
    private long lag;
    private long lagSampledMs;
    private long lagFellMs;
    private long reconciledMs;

    Settling(Stage stage, Collection<Customer> customers) {
        this.deployment = stage.deployment();
        this.stage = stage;
        this.auditor = stage.auditor();
        this.customers = customers;
        this.lagSampledMs = nowMs();
        this.reconciledMs = nowMs();
    }

    /**
     * Ends a round, and records what the books then say.
     *
     * @param boundFromMs when the last fault healed or the last new request was sent
     * @param idle whether the client and the faults have finished
     */
    Rest await(LongSupplier boundFromMs, BooleanSupplier idle) {
        Duration bound = deployment.system().timers().settles();
        AtomicBoolean settled = new AtomicBoolean();
        deployment.background().until(POLL, bound.multipliedBy(100), () -> {
            settled.set(idle.getAsBoolean() && isSettled());
            if (!settled.get() && nowMs() - lagSampledMs > LAG_SAMPLE_MS) {
                readBroker();
            }
            if (!settled.get()) {
                reconcileIfDue();
            }
            return settled.get()
                    || nowMs()
                                    - Math.max(
                                            boundFromMs.getAsLong(),
                                            deployment.restarts().healedMs())
                            > bound.toMillis();
        });
        List<String> waitingFor = settled.get() ? List.of() : unfinishedBusiness(idle.getAsBoolean());
        Rest rest = settled.get() ? Rest.SETTLED : isMoving() ? Rest.MOVING : Rest.STUCK;
        customers.forEach(Customer::observe);
        if (!deployment.restarts().faultsHaveBegun()) {
            auditor.requireThatQueriesMatch();
        }
        if (rest != Rest.MOVING) {
            auditor.checkInvariants();
        }
        List<Key> keys = customers.stream().map(Customer::key).toList();
        deployment.recorder().record(now -> new RoundEnded(now, keys, rest, bound.toMillis(), waitingFor));
        deployment.recorder().flush();
        return rest;
    }

    void reconcileIfDue() {
        if (nowMs() - reconciledMs > deployment.system().timers().longestTimer().toMillis()) {
            stage.reconcile();
            reconciledMs = nowMs();
        }
    }

    /** Cheapest first. No step may come during the look, or an event could move from a place not yet seen to one seen. */
    boolean isSettled() {
        Tracker.Activity before = deployment.tracker().activity();
        if (before.inFlight() > 0
                || !deployment.restarts().allAreUp()
                || !gatewayIsIdle()
                || !allFinal()
                || !deployment.outboxLog().pending().isEmpty()) {
            return false;
        }
        deployment.commitLog().read();
        boolean consumed = readBroker().isEmpty();
        boolean published = deployment
                .outboxLog()
                .allAmong(deployment
                        .broker()
                        .map(broker -> broker.topics().eventIds())
                        .orElse(Map.of()));
        // Once more, so that every record just read has its row in the history.
        boolean noNewRows = !deployment.commitLog().read();
        return consumed
                && published
                && noNewRows
                && deployment.tracker().activity().equals(before);
    }

    /** Whether a step that was new for its key came, or lag fell, within the system's longest timer. */
    boolean isMoving() {
        return isRecent(Math.max(deployment.tracker().activity().lastMovementMs(), lagFellMs));
    }

    /** Only a look at all of them proves it. That costs a query each, so it waits for those last seen unfinished. */
    private boolean allFinal() {
        while (!unfinished.isEmpty() && unfinished.element().isFinal()) {
            unfinished.remove();
        }
        if (unfinished.isEmpty()) {
            customers.stream().filter(customer -> !customer.isFinal()).forEach(unfinished::add);
        }
        return unfinished.isEmpty();
    }

    private boolean gatewayIsIdle() {
        return deployment.system().gateway().isEmpty() || deployment.gateway().idle();
    }

    private Map<String, Long> readBroker() {
        deployment.broker().ifPresent(broker -> broker.topics().read());
        boolean quiet = !isRecent(deployment.tracker().activity().lastStepMs());
        Map<String, Long> byGroup =
                deployment.broker().map(broker -> broker.lag(quiet)).orElse(Map.of());
        long total = byGroup.values().stream().mapToLong(Long::longValue).sum();
        lagSampledMs = nowMs();
        lagFellMs = total < lag ? lagSampledMs : lagFellMs;
        lag = total;
        return byGroup;
    }

    /** Orders that are not final and events that are not published show in the history by themselves. */
    private List<String> unfinishedBusiness(boolean idle) {
        List<String> waitingFor = new ArrayList<>(deployment.outboxLog().pending());
        readBroker().forEach((group, behind) -> waitingFor.add("a lag of " + behind + " in the group " + group));
        deployment.commitLog().read();
        Tracker.Activity activity = deployment.tracker().activity();
        if (activity.inFlight() > 0 || isRecent(activity.lastStepMs())) {
            waitingFor.add("a step that hangs or repeats");
        }
        if (!deployment.restarts().allAreUp()) {
            waitingFor.add("a service that keeps exiting");
        }
        if (!idle || !gatewayIsIdle()) {
            waitingFor.add("a request with no definite answer");
        }
        return waitingFor;
    }

    private boolean isRecent(long atMs) {
        return nowMs() - atMs < deployment.system().timers().quietTime().toMillis();
    }

    private long nowMs() {
        return deployment.recorder().nowMs();
    }
}
