package dev.chargeonce.inject;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.deploy.Background;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.Until;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.steps.LiveStep;
import dev.chargeonce.wire.Exchange;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Decides when a held step goes on. Every hold has a limit, as a correct system may never do what it waits for. */
final class Hold {
    private static final Duration LOCK_POLL = Duration.ofMillis(20);

    private final ArmedFault armed;
    private final Fault.Hold terms;

    /** Shared by the retries of the held step: one rival's step frees them all. */
    private final CompletableFuture<Optional<String>> awaited = new CompletableFuture<>();

    private final Map<Until, Set<String>> counted = new HashMap<>();
    private @Nullable LiveStep first;
    private @Nullable Key laterKey;
    private boolean begun;

    Hold(ArmedFault armed) {
        this.armed = armed;
        this.terms = armed.fault().hold();
    }

    /** Steps count from the moment that the held one is sent, though it may be only its reply that is held. */
    synchronized void watchFrom(LiveStep step) {
        first = requireNonNullElse(first, step);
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
                ? ended.completeOnTimeout(Optional.empty(), limit().toMillis(), TimeUnit.MILLISECONDS)
                : ended.completeOnTimeout(
                        Optional.of("for " + length.toMillis() + " ms"), length.toMillis(), TimeUnit.MILLISECONDS);
    }

    private Duration limit() {
        return armed.deployment().system().timers().settles();
    }

    private void awaitRival(LiveStep step) {
        Duration length = terms.length();
        if (length != null && armed.fault().repeat().equals(Fault.Repeat.ALWAYS)) {
            // Each retry would begin a hold of its own, without end, so all of them end with the first.
            var unused = awaited.completeOnTimeout(
                    Optional.of("for " + length.toMillis() + " ms"), length.toMillis(), TimeUnit.MILLISECONDS);
        }
        if (terms.until().stream().allMatch(Until.CallerGivesUp.class::isInstance)) {
            return;
        }
        if (terms.length() == null) {
            var unused = awaited.completeOnTimeout(Optional.empty(), limit().toMillis(), TimeUnit.MILLISECONDS);
        }
        if (terms.until().stream().anyMatch(Until.LaterKey.class::isInstance)) {
            laterKey = armed.scene().sendAnother(armed.customer());
        }
        if (step.exchange().backendPid() != 0) {
            Background background = armed.deployment().background();
            var unused = background.run(() -> background.until(
                    LOCK_POLL, requireNonNullElse(terms.length(), limit()), () -> endIfBlocking(step.exchange())));
        }
    }

    private boolean endIfBlocking(Exchange held) {
        if (!awaited.isDone() && armed.deployment().databases().blocksAnother(held.backendPid())) {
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
        if (result != StepResult.DONE && !step.name().kind().isHttp()) {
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
