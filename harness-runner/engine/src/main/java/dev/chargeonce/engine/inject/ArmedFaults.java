package dev.chargeonce.engine.inject;

import dev.chargeonce.api.stack.PaymentGateway;
import dev.chargeonce.api.step.Exchange;
import dev.chargeonce.engine.client.Customer;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.engine.steps.LiveStep;
import dev.chargeonce.engine.steps.StepFaults;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.plan.Case;
import java.time.Duration;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The faults of one round. Closing it heals them all. */
public final class ArmedFaults implements StepFaults, AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(25);

    private final RoundActions actions;
    private final ProcessFaults processFaults;
    private final SharedOutages sharedOutages;
    private final OtherOrders otherOrders;
    private final IdentityHashMap<Exchange, ArmedFault> struckExchanges = new IdentityHashMap<>();
    private final Map<Key, List<ArmedFault>> byKey = new LinkedHashMap<>();
    private final Set<Key> permanent = new HashSet<>();
    private final AtomicInteger underWay = new AtomicInteger();
    private final Deque<Runnable> cleanUps = new ConcurrentLinkedDeque<>();
    private volatile long lastActivityMs;
    private volatile long lastCallMs = Long.MAX_VALUE;
    private volatile boolean healed;
    private Runnable limitWebhookRetries = () -> {};

    public ArmedFaults(RoundActions actions, Map<Case, Customer> targets) {
        this.actions = actions;
        this.processFaults = new ProcessFaults(
                actions.stack(),
                targets.size() > 1,
                targets.keySet().stream()
                        .anyMatch(planned -> planned.depth() < planned.faults().size()),
                service -> all().anyMatch(armed ->
                        armed.awaitsItsStrike() && armed.service().equals(service)));
        this.otherOrders = new OtherOrders(
                actions,
                key -> faultsOf(key).stream()
                        .anyMatch(armed -> armed.fault().repeat().pastTheOthers()));
        this.sharedOutages = new SharedOutages(actions.stack(), () -> all().anyMatch(ArmedFault::awaitsItsOutage));
        targets.forEach((planned, customer) -> {
            byKey.put(
                    customer.key(),
                    IntStream.range(0, planned.faults().size())
                            .mapToObj(index -> new ArmedFault(
                                    this, customer, planned.faults().get(index), index))
                            .toList());
            if (planned.permanent()) {
                permanent.add(customer.key());
            }
        });
    }

    /** Starts watching the wire, and strikes with the faults that come before any request. */
    public void begin() {
        if (all().findAny().isPresent()) {
            actions.stack().restarts().faultsBegin();
            actions.stack().testbed().gateway().ifPresent(this::keepRetryingWebhooks);
        }
        actions.stack().tracker().setFaults(this);
        Map<List<Object>, ArmedFault> struck = new HashMap<>();
        all().filter(armed -> armed.fault().moment() == Fault.Moment.START).forEach(armed -> {
            ArmedFault same = struck.putIfAbsent(List.of(armed.fault().action(), armed.service()), armed);
            if (same == null || same.key().equals(armed.key())) {
                armed.strikeFromStart();
            } else {
                armed.shareStrikeOf(same);
            }
        });
        noteActivity();
    }

    /**
     * In a shared round, a key that has not met its first fault by then gets another round. By the time that its turn
     * came, the system's deadlines could have passed, and a step of the same name would carry another message.
     */
    public void lastCallIn(Duration time) {
        if (byKey.size() > 1) {
            lastCallMs = actions.stack().nowMs() + time.toMillis();
        }
    }

    /** Runs a target's flow, with the client's own faults and those that wait for the order to be final. */
    public void play(Customer target) {
        List<ArmedFault> faults = faultsOf(target.key());
        int copies = faults.stream().mapToInt(ArmedFault::copiesAtOnce).max().orElse(1);
        AtomicBoolean accepted = new AtomicBoolean();
        target.runFlow(copies, () -> {
            accepted.set(true);
            faults.stream().filter(armed -> !armed.isLateResend()).forEach(ArmedFault::afterOrder);
        });
        List<ArmedFault> last = faults.stream()
                .filter(armed -> armed.fault().moment() == Fault.Moment.FINAL)
                .toList();
        if (!last.isEmpty() && target.awaitFinal().isPresent()) {
            // An order's last events are sent after it is final.
            awaitUnlessHealed(() -> last.stream().allMatch(ArmedFault::stepIsDone));
            last.stream().filter(armed -> !healed && armed.stepIsDone()).forEach(ArmedFault::strikeNow);
        }
        // Only now, as the fault that one waits for may be at a later request of the flow.
        for (ArmedFault armed : faults) {
            if (armed.isLateResend() && accepted.get() && awaitUnlessHealed(armed::hasItsTurn)) {
                armed.afterOrder();
            }
        }
    }

    /** Returns whether the condition came true while faults could still strike. */
    private boolean awaitUnlessHealed(BooleanSupplier condition) {
        RunningStack stack = actions.stack();
        return stack.background().until(POLL, stack.timers().settles(), () -> healed || condition.getAsBoolean())
                && !healed;
    }

    @Override
    public synchronized List<Applied> applyTo(LiveStep step) {
        if (healed && !permanent.contains(step.key())) {
            return List.of();
        }
        return faultsOf(step.key()).stream()
                .flatMap(armed -> armed.applyTo(step).stream())
                .toList();
    }

    @Override
    public void answered(LiveStep step, StepResult result) {
        all().forEach(armed -> armed.saw(step, result));
    }

    /** Whether something is held, down, paused or cut off right now. */
    public boolean isBusy() {
        return underWay.get() > 0;
    }

    public boolean anyPending() {
        return all().anyMatch(ArmedFault::isPending);
    }

    /** When a fault last struck or ended. */
    public long lastActivityMs() {
        return lastActivityMs;
    }

    /** When one of the key's faults last struck or ended; missing if it never fired. */
    public Optional<Long> endOf(Key key, int fault) {
        return Optional.of(faultsOf(key).get(fault))
                .filter(ArmedFault::hasFired)
                .map(ArmedFault::lastActivityMs);
    }

    public boolean allFiredAt(Key key) {
        return faultsOf(key).stream().allMatch(ArmedFault::hasFired);
    }

    /** No new fault strikes after this, unless its case declares it permanent. */
    public synchronized void heal() {
        if (!healed) {
            limitWebhookRetries.run();
        }
        healed = true;
    }

    private synchronized void keepRetryingWebhooks(PaymentGateway gateway) {
        limitWebhookRetries = gateway.keepRetryingWebhooks();
    }

    @Override
    public void close() {
        heal();
        actions.stack().tracker().setFaults(StepFaults.NONE);
        otherOrders.stopLooking();
        cleanUps.forEach(Runnable::run);
    }

    <T> CompletableFuture<T> busyWith(CompletableFuture<T> work) {
        underWay.incrementAndGet();
        return work.whenComplete((result, failure) -> underWay.decrementAndGet());
    }

    void noteActivity() {
        lastActivityMs = actions.stack().nowMs();
    }

    void afterSettling(Runnable cleanUp) {
        cleanUps.push(cleanUp);
    }

    RoundActions actions() {
        return actions;
    }

    OtherOrders otherOrders() {
        return otherOrders;
    }

    ProcessFaults processFaults() {
        return processFaults;
    }

    Optional<SharedOutages> sharedOutages() {
        return Optional.of(sharedOutages).filter(any -> byKey.size() > 1);
    }

    boolean isTooLateFor(ArmedFault armed) {
        return actions.stack().nowMs() > lastCallMs
                && armed.fault().moment().isAtStep()
                && faultsOf(armed.key()).stream()
                        .filter(other ->
                                other.fault().at() != null && other.fault().moment() != Fault.Moment.START)
                        .noneMatch(ArmedFault::hasBegun);
    }

    /** A batch has one fate, so a key whose fault would give it another is passed over. */
    boolean mayApply(ArmedFault armed, LiveStep step) {
        if (!armed.fault().decidesFate()) {
            return true;
        }
        ArmedFault holder = struckExchanges.computeIfAbsent(step.exchange(), any -> armed);
        return holder.key().equals(armed.key())
                || holder.fault().action().equals(armed.fault().action());
    }

    ArmedFault faultBefore(ArmedFault armed) {
        return faultsOf(armed.key()).get(armed.index() - 1);
    }

    private List<ArmedFault> faultsOf(Key key) {
        return byKey.getOrDefault(key, List.of());
    }

    private Stream<ArmedFault> all() {
        return byKey.values().stream().flatMap(List::stream);
    }
}
