package dev.chargeonce.engine.inject;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.api.step.Exchange;
import dev.chargeonce.api.store.Store;
import dev.chargeonce.engine.stack.Background;
import dev.chargeonce.engine.steps.LiveStep;
import dev.chargeonce.fault.Hold;
import dev.chargeonce.fault.Repeat;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.Until;
import dev.chargeonce.history.Elapsed;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.StepResult;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Decides when a held step goes on. Every hold has a limit, as a correct system may never do what it waits for. */
final class StepHold {
    private static final Duration LOCK_POLL = Duration.ofMillis(20);

    private final ArmedFault armed;
    private final Hold terms;

    /** Shared by the retries of the held step: one rival's step frees them all. */
    private final CompletableFuture<Optional<String>> awaited = new CompletableFuture<>();

    private final Map<Until, Set<String>> counted = new HashMap<>();
    private @Nullable LiveStep first;
    private @Nullable Key laterKey;
    private boolean begun;
    private long countsFromMs;

    StepHold(ArmedFault armed) {
        this.armed = armed;
        this.terms = armed.fault().hold();
    }

    /** Steps count from the moment that the held one is sent, though it may be only its reply that is held. */
    synchronized void watchFrom(LiveStep step) {
        first = requireNonNullElse(first, step);
    }

    /** A step that began before this time does not end the hold. */
    synchronized void countStepsFrom(long atMs) {
        countsFromMs = atMs;
    }

    boolean isOver() {
        return awaited.isDone();
    }

    /** Completes with how the hold ended, or with nothing if it reached its limit and so did not fire. */
    synchronized CompletableFuture<Optional<String>> begin(LiveStep step) {
        Duration length = terms.length();
        if (length == null && terms.until().isEmpty()) {
            return completedFuture(Optional.of(""));
        }
        if (!begun) {
            begun = true;
            awaitRival(step);
        }
        CompletableFuture<Optional<String>> ended = awaited.copy();
        if (terms.until().contains(new Until.CallerGivesUp())) {
            var unused =
                    step.exchange().callerGone().thenRun(() -> ended.complete(Optional.of("until the caller gave up")));
        }
        return length == null
                ? endAfter(limit(), ended, Optional.empty())
                : endAfter(length, ended, Optional.of("for " + Elapsed.of(length)));
    }

    private <T> CompletableFuture<T> endAfter(Duration delay, CompletableFuture<T> hold, T ending) {
        return armed.stack().background().clock().completeAfter(delay, hold, ending);
    }

    private Duration limit() {
        return armed.stack().timers().settles();
    }

    private void awaitRival(LiveStep step) {
        Duration length = terms.length();
        if (length != null && armed.fault().repeat().equals(Repeat.ALWAYS)) {
            // Each retry would begin a hold of its own, without end, so all of them end with the first.
            var unused = endAfter(length, awaited, Optional.of("for " + Elapsed.of(length)));
        }
        if (terms.until().stream().allMatch(Until.CallerGivesUp.class::isInstance)) {
            return;
        }
        if (terms.length() == null) {
            var unused = endAfter(limit(), awaited, Optional.empty());
        }
        if (terms.until().stream().anyMatch(Until.LaterKey.class::isInstance)) {
            laterKey = armed.actions().sendAnother(armed.customer());
        }
        if (step.exchange().session() != 0) {
            Background background = armed.stack().background();
            var unused = background.run(() -> background.until(
                    LOCK_POLL, requireNonNullElse(terms.length(), limit()), () -> endIfBlocking(step)));
        }
    }

    private boolean endIfBlocking(LiveStep step) {
        Exchange held = step.exchange();
        Store store =
                armed.stack().servers().store(requireNonNull(step.server()).name());
        if (!awaited.isDone() && store.blocksAnother(held.session())) {
            // Once the caller has gone, what blocks may be its own retry, and the race has not happened.
            boolean rival = !held.callerGone().isDone() || terms.until().contains(new Until.SameStep());
            awaited.complete(Optional.of("until a rival blocked on its locks").filter(any -> rival));
        }
        return awaited.isDone();
    }

    void saw(LiveStep step, StepResult result) {
        boolean ends;
        synchronized (this) {
            ends = terms.until().stream().anyMatch(until -> ends(until, step, result));
        }
        if (ends) {
            awaited.complete(
                    Optional.of("until " + (step.key().equals(armed.key()) ? "" : "a later key's ") + step.name()));
        }
    }

    private boolean ends(Until until, LiveStep step, StepResult result) {
        boolean own = step.key().equals(armed.key());
        if (step.atMs() < countsFromMs
                || (result != StepResult.DONE && !step.name().kind().isHttp())) {
            return false;
        }
        if (until instanceof Until.SameStep) {
            return own && first != null && step.name().equals(first.name()) && step.number() != first.number();
        }
        if (until instanceof Until.OwnStep wanted) {
            return own && reaches(until, wanted.step(), step);
        }
        return until instanceof Until.LaterKey wanted
                && step.key().equals(laterKey)
                && reaches(until, wanted.step(), step);
    }

    /** With a number, a pattern means the key's nth such step under any name, counted from its start. */
    private boolean reaches(Until until, StepPattern pattern, LiveStep step) {
        StepPattern inService = pattern.orInService(armed.service());
        Integer nth = pattern.occurrence();
        if (!inService.matches(step.name(), requireNonNullElse(nth, 0), armed.outboxTables())) {
            return false;
        }
        Set<String> seen = counted.computeIfAbsent(until, any -> new HashSet<>());
        seen.add(step.name() + " #" + step.occurrence());
        return first != null && (nth == null || seen.size() >= nth);
    }
}
