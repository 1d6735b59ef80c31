package dev.chargeonce.engine.inject;

import static java.util.Objects.requireNonNullElse;

import dev.chargeonce.api.step.Fate;
import dev.chargeonce.api.step.GatewayStep;
import dev.chargeonce.engine.client.Customer;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.engine.steps.LiveStep;
import dev.chargeonce.engine.steps.StepFaults;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.Repeat;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.FaultFired;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.StepResult;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One fault, armed for one key. */
final class ArmedFault {
    private final ArmedFaults round;
    private final Customer customer;
    private final Fault fault;
    private final int index;
    private final StepHold hold;
    private final Strike strike;
    private volatile @Nullable LiveStep first;
    private volatile boolean stepIsDone;
    private volatile long lastActivityMs;
    private volatile @Nullable String description;
    private final AtomicInteger hits = new AtomicInteger();

    ArmedFault(ArmedFaults round, Customer customer, Fault fault, int index) {
        this.round = round;
        this.customer = customer;
        this.fault = fault;
        this.index = index;
        this.hold = new StepHold(this);
        this.strike = fault.strike(new Strikes(this));
    }

    /** Applies to the step if it is the fault's own, or a retry of it that the fault is to strike again. */
    synchronized Optional<StepFaults.Applied> applyTo(LiveStep step) {
        StepPattern at = fault.at();
        LiveStep earlier = first;
        boolean wanted = earlier == null
                ? at != null && at.matches(step.name(), step.occurrence(), outboxTables())
                : isRetry(step, earlier);
        if (!wanted || !canStrike() || !hasItsTurn() || !round.mayApply(this, step)) {
            return Optional.empty();
        }
        first = requireNonNullElse(earlier, step);
        hits.incrementAndGet();
        noteActivity();
        if (!fault.moment().isAtStep()) {
            return Optional.empty();
        }
        hold.watchFrom(step);
        return Optional.of(new StepFaults.Applied() {
            @Override
            public CompletionStage<Fate> onRequest() {
                return strike.onRequest(step);
            }

            @Override
            public CompletionStage<Fate> onReply(StepResult result) {
                return strike.onReply(step, result);
            }
        });
    }

    private boolean isRetry(LiveStep step, LiveStep earlier) {
        boolean sameRecord = step.record() == null || step.occurrence() == earlier.occurrence();
        return step.name().equals(earlier.name())
                && sameRecord
                && (!strikesProcess() || step.instance().equals(earlier.instance()));
    }

    /** Whether a step could still set it off. */
    synchronized boolean canStrike() {
        LiveStep earlier = first;
        if (fault.at() == null || fault.moment() == Fault.Moment.START || strike.isOver()) {
            return false;
        }
        if (earlier == null) {
            return !round.isTooLateFor(this);
        }
        if (strikesProcess()) {
            return true;
        }
        return !hold.isOver()
                && (isWithinItsLimits()
                        || (fault.repeat().pastTheOthers()
                                && !round.otherOrders().haveEnded()));
    }

    private boolean isWithinItsLimits() {
        LiveStep earlier = first;
        return earlier == null || fault.repeat().goesOn(hits.get(), stack().nowMs() - earlier.atMs());
    }

    boolean hasItsTurn() {
        return fault.moment() != Fault.Moment.AFTERWARDS
                || round.faultBefore(this).isDone();
    }

    private boolean isDone() {
        return hasFired() && !canStrike();
    }

    boolean hasBegun() {
        return first != null || hasFired();
    }

    int index() {
        return index;
    }

    /** Whether it has more to do, at a step or without one. */
    boolean isPending() {
        return canStrike() || (!hasFired() && (fault.at() == null || fault.moment() == Fault.Moment.FINAL));
    }

    boolean awaitsItsStrike() {
        return strike instanceof ProcessStrike strike && !strike.isHolding() && hasItsTurn();
    }

    boolean awaitsItsOutage() {
        return fault.kind().reach() == Reach.STACK && fault.moment().isAtStep() && !hasBegun();
    }

    private boolean strikesProcess() {
        return fault.kind().reach() == Reach.PROCESS;
    }

    void saw(LiveStep step, StepResult result) {
        hold.saw(step, result);
        LiveStep own = first;
        if (own != null
                && step.key().equals(key())
                && isRetry(step, own)
                && (result == StepResult.DONE || step.name().kind().isHttp())) {
            stepIsDone = true;
        }
    }

    boolean stepIsDone() {
        return stepIsDone;
    }

    /** Strikes with no step in hand. One that has been seen says where; otherwise the pattern's service does. */
    void strikeNow() {
        LiveStep seen = first;
        Target target = seen == null
                ? new Target(stack().fleet().of(service()).get(0), null, null, GatewayStep.NONE)
                : targetOf(seen);
        stack().background().await(List.of(strike.withoutStep(target)));
    }

    void strikeFromStart() {
        if (fault.after().length().isZero()) {
            strikeNow();
        } else {
            var unused = inBackground(() -> {
                stack().background().letPass(fault.after().length());
                strikeNow();
            });
        }
    }

    /** Another key's fault has done the very same thing. */
    void shareStrikeOf(ArmedFault other) {
        Optional.ofNullable(other.description).ifPresent(done -> fired(null, done));
    }

    int copiesAtOnce() {
        return strike.copiesAtOnce();
    }

    /** Whether it is a fault of the client that waits for the fault before it. */
    boolean isLateResend() {
        return fault.at() == null && fault.moment() == Fault.Moment.AFTERWARDS;
    }

    void afterOrder() {
        strike.afterOrder();
    }

    void fired(@Nullable LiveStep step, String description) {
        if (!hasFired()) {
            Map<String, Long> logBytes = stack().fleet().logBytes();
            stack().recorder().record(now -> new Event.LogsReached(now, key(), logBytes));
        }
        this.description = description;
        stack().recorder()
                .record(now -> new FaultFired(now, key(), index, step == null ? null : step.number(), description));
        noteActivity();
    }

    /** A fault that repeats for ever must not keep its round waiting for ever. */
    private void noteActivity() {
        lastActivityMs = stack().nowMs();
        if (!fault.repeat().equals(Repeat.ALWAYS) && (!fault.repeat().pastTheOthers() || isWithinItsLimits())) {
            round.noteActivity();
        }
    }

    long lastActivityMs() {
        return lastActivityMs;
    }

    boolean hasFired() {
        return description != null;
    }

    <T> CompletableFuture<T> busyWith(CompletableFuture<T> work) {
        return round.busyWith(work.whenComplete((result, failure) -> noteActivity()));
    }

    CompletableFuture<Void> inBackground(Runnable work) {
        return busyWith(stack().background().run(work));
    }

    void afterSettling(Runnable cleanUp) {
        round.afterSettling(cleanUp);
    }

    Target targetOf(LiveStep step) {
        return new Target(
                stack().fleet().named(step.instance()),
                step.server(),
                step.record(),
                step.message().atGateway());
    }

    /** The service that the fault's step belongs to. */
    String service() {
        return Optional.ofNullable(fault.at())
                .map(StepPattern::service)
                .orElseGet(() -> stack().system().services().get(0).name());
    }

    Fault fault() {
        return fault;
    }

    StepHold hold() {
        return hold;
    }

    Customer customer() {
        return customer;
    }

    Key key() {
        return customer.key();
    }

    RoundActions actions() {
        return round.actions();
    }

    RunningStack stack() {
        return actions().stack();
    }

    /** Missing if it has the round to itself, or reaches only its own key. */
    Optional<SharedOutages> sharedOutages() {
        return round.sharedOutages().filter(any -> fault.kind().reach() == Reach.STACK);
    }

    ProcessFaults processFaults() {
        return round.processFaults();
    }

    Set<String> outboxTables() {
        return stack().tracker().outboxTables();
    }
}
