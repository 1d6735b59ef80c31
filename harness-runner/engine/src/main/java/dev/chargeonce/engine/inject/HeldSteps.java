package dev.chargeonce.engine.inject;

import dev.chargeonce.api.stack.Instance;
import dev.chargeonce.api.step.Fate;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.engine.steps.LiveStep;
import dev.chargeonce.fault.Side;
import dev.chargeonce.history.StepKind;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;

/** The steps that are held at one instance, waiting for their one kill or pause. */
final class HeldSteps {
    static final Duration POLL = Duration.ofMillis(5);

    /** With no step for this long, the keys still missing are stuck behind the held ones. */
    private static final long QUIET_MS = 120;

    // Well inside a caller's timeout. A caller that gives up first ruins the case, which must then run again.
    static final long LONGEST_WAIT_MS = 500;
    private static final long LONGEST_WAIT_AT_COMMIT_MS = 1_000;

    record Member(
            ArmedFault armed,
            LiveStep step,
            Side side,
            boolean isHandedOver,
            CompletableFuture<Optional<String>> held,
            long joinedMs) {

        boolean hasWaitedEnough(long nowMs) {
            return held.isDone()
                    && nowMs - joinedMs
                            >= (step.name().kind() == StepKind.COMMIT ? LONGEST_WAIT_AT_COMMIT_MS : LONGEST_WAIT_MS);
        }

        /** After the server has acted, a caller that has timed out and moved on is no longer at this step. */
        boolean isAtItsStep() {
            boolean movedOn = side == Side.REPLY
                    && step.exchange().callerGone().isDone()
                    && armed.fault().hold().until().isEmpty();
            return held.getNow(Optional.empty()).isPresent() && !movedOn;
        }
    }

    private final RunningStack stack;
    private final Instance victim;
    private final BooleanSupplier moreKeysComing;
    private final Runnable whenReleased;
    private final List<Member> members = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Fate> handedOver = new CompletableFuture<>();
    private final CompletableFuture<Fate> released = new CompletableFuture<>();
    private final CompletableFuture<Void> recovered = new CompletableFuture<>();

    HeldSteps(RunningStack stack, Instance victim, BooleanSupplier moreKeysComing, Runnable whenReleased) {
        this.stack = stack;
        this.victim = victim;
        this.moreKeysComing = moreKeysComing;
        this.whenReleased = whenReleased;
    }

    CompletableFuture<Fate> add(Member member) {
        members.add(member);
        return member.isHandedOver() ? handedOver : released;
    }

    Instance victim() {
        return victim;
    }

    /** Waits for as many keys as are worth waiting for, and returns those that are at their steps. */
    List<Member> awaitDue() {
        // Each hold has a limit of its own, so this one is never the first to end.
        stack.background().until(POLL, Duration.ofDays(2), this::isDue);
        return members.stream().filter(Member::isAtItsStep).toList();
    }

    void handOverDeliveries() {
        handedOver.complete(Fate.PASS);
        stack.background()
                .until(
                        Duration.ofMillis(1),
                        Duration.ofMillis(LONGEST_WAIT_MS),
                        () -> members.stream()
                                .filter(Member::isHandedOver)
                                .allMatch(member -> member.armed.stepIsDone()));
    }

    void release(Fate fate) {
        whenReleased.run();
        released.complete(fate);
    }

    boolean isReleased() {
        return released.isDone();
    }

    CompletableFuture<Void> recovered() {
        return recovered;
    }

    private boolean isDue() {
        long nowMs = stack.nowMs();
        if (members.stream().anyMatch(member -> member.hasWaitedEnough(nowMs))) {
            return true;
        }

        return members.stream().allMatch(member -> member.held.isDone())
                && (isQuiet(stack) || !moreKeysComing.getAsBoolean());
    }

    static boolean isQuiet(RunningStack stack) {
        return stack.nowMs() - stack.tracker().activity().lastStepMs() >= QUIET_MS;
    }
}
