package dev.chargeonce.engine.round;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.stack.PaymentGateway;
import dev.chargeonce.engine.client.Auditor;
import dev.chargeonce.engine.client.Customer;
import dev.chargeonce.engine.observe.Observers;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.engine.steps.Tracker;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.Event.RoundEnded.Rest;
import dev.chargeonce.history.Key;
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
public final class Settling {
    public static final Duration POLL = Duration.ofMillis(25);
    private static final long LAG_SAMPLE_MS = 500;

    private final RunningStack stack;
    private final StackSession session;
    private final Auditor auditor;
    private final Observers observers;
    private final Collection<Customer> customers;
    private final Deque<Customer> unfinished = new ArrayDeque<>();
    private long lag;
    private long lagSampledMs;
    private long lagFellMs;
    private long reconciledMs;
    private long webhookOwedMs;

    public Settling(StackSession session, Collection<Customer> customers) {
        this.stack = session.stack();
        this.session = session;
        this.auditor = session.auditor();
        this.observers = session.observers();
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
        Duration bound = stack.timers().settles();
        AtomicBoolean settled = new AtomicBoolean();
        BooleanSupplier hasSettled = () -> {
            settled.set(idle.getAsBoolean() && isSettled());
            if (!settled.get() && nowMs() - lagSampledMs > LAG_SAMPLE_MS) {
                readBroker();
            }
            if (!settled.get()) {
                reconcileIfDue();
                // A system may rightly wait for a webhook, so its time runs from the last try.
                webhookOwedMs = gatewayOwesWebhook() ? nowMs() : webhookOwedMs;
            }
            return settled.get();
        };
        stack.background()
                .until(
                        POLL,
                        bound.multipliedBy(100),
                        () -> hasSettled.getAsBoolean()
                                || nowMs()
                                                - Math.max(
                                                        Math.max(boundFromMs.getAsLong(), webhookOwedMs),
                                                        stack.restarts().healedMs())
                                        > stack.timers().settles().toMillis());
        if (!settled.get() && !stack.timers().settlesIsKnown()) {
            bound = bound.plus(stack.watch(RunningStack.DAY_AND_AN_HOUR.minus(bound), hasSettled));
        }
        long boundMs = bound.toMillis();
        List<String> waitingFor = settled.get() ? List.of() : unfinishedBusiness(idle.getAsBoolean());
        Rest rest = settled.get() ? Rest.SETTLED : isMoving() || gatewayOwesWebhook() ? Rest.MOVING : Rest.STUCK;
        customers.forEach(Customer::observe);
        // A stuck order would be a false alarm then, and a run that holds would not have tested the handler.
        stack.testbed()
                .gateway()
                .flatMap(PaymentGateway::whyNoWebhookWasAccepted)
                .ifPresent(why -> {
                    throw new RunFailure(why);
                });
        if (!stack.restarts().faultsHaveBegun()) {
            auditor.requireThatQueriesMatch();
        }
        if (rest != Rest.MOVING) {
            auditor.checkInvariants();
        }
        List<Key> keys = customers.stream().map(Customer::key).toList();
        Clock clock = stack.background().clock();
        stack.recorder()
                .record(now -> new RoundEnded(
                        now, keys, rest, boundMs, waitingFor, clock.skipped().isZero() ? null : clock.realMs()));
        stack.recorder().flush();
        return rest;
    }

    void reconcileIfDue() {
        if (nowMs() - reconciledMs > stack.timers().longestTimer().toMillis()) {
            session.reconcile();
            reconciledMs = nowMs();
        }
    }

    /** Cheapest first. No step may come during the look, or an event could move from a place not yet seen to one seen. */
    boolean isSettled() {
        Tracker.Activity before = stack.tracker().activity();
        if (before.inFlight() > 0
                || !stack.fleet().allAreUp()
                || !gatewayIsIdle()
                || !allFinal()
                || !observers.outboxes().pending().isEmpty()) {
            return false;
        }
        observers.commits().read();
        boolean consumed = readBroker().isEmpty();
        boolean published = observers.outboxes().allAmong(observers.published());
        // Once more, so that every record just read has its row in the history.
        boolean noNewRows = !observers.commits().read();
        return consumed && published && noNewRows && stack.tracker().activity().equals(before);
    }

    /** Whether a step that was new for its key came, or lag fell, within the system's longest timer. */
    boolean isMoving() {
        return isRecent(Math.max(stack.tracker().activity().lastMovementMs(), lagFellMs));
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

    private boolean gatewayOwesWebhook() {
        return stack.testbed().gateway().filter(PaymentGateway::owesWebhook).isPresent();
    }

    private boolean gatewayIsIdle() {
        return stack.testbed().gateway().map(PaymentGateway::isIdle).orElse(true);
    }

    private Map<String, Long> readBroker() {
        Map<String, Long> byGroup = observers
                .published()
                .read(() -> !isRecent(stack.tracker().activity().lastStepMs()));
        long total = byGroup.values().stream().mapToLong(Long::longValue).sum();
        lagSampledMs = nowMs();
        lagFellMs = total < lag ? lagSampledMs : lagFellMs;
        lag = total;
        return byGroup;
    }

    /** Orders that are not final and events that are not published show in the history by themselves. */
    private List<String> unfinishedBusiness(boolean idle) {
        List<String> waitingFor = new ArrayList<>(observers.outboxes().pending());
        readBroker().forEach((group, behind) -> waitingFor.add("a lag of " + behind + " in the group " + group));
        observers.commits().read();
        Tracker.Activity activity = stack.tracker().activity();
        if (activity.inFlight() > 0 || isRecent(activity.lastStepMs())) {
            waitingFor.add("a step that hangs or repeats");
        }
        if (!stack.fleet().allAreUp()) {
            waitingFor.add("a service that keeps exiting");
        }
        if (!idle || !gatewayIsIdle()) {
            waitingFor.add("a request with no definite answer");
        }
        return waitingFor;
    }

    private boolean isRecent(long atMs) {
        return nowMs() - atMs < stack.timers().quietTime().toMillis();
    }

    private long nowMs() {
        return stack.nowMs();
    }
}
