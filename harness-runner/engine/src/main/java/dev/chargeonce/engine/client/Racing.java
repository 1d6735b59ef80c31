package dev.chargeonce.engine.client;

import dev.chargeonce.engine.stack.Background;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.history.Key;
import dev.chargeonce.system.Instruction;
import dev.chargeonce.system.Race;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * Sends the two requests of one key's race. They go in turn, so that the flow takes the same steps each time, unless a
 * fault holds a step of the first and calls for the second.
 */
public final class Racing {
    private static final long LEAST_GAP_MS = 20;

    /** Long enough for the last messages of what went before, which must not be taken for a request's own. */
    private static final long LULL_MS = 500;

    private final RunningStack stack;
    private final Key key;
    private volatile boolean overlapIsPlanned;
    private boolean firstIsSent;
    private boolean secondIsDue;
    private final CompletableFuture<Boolean> calledFor = new CompletableFuture<>();
    private volatile long secondSentMs = Long.MAX_VALUE;
    private volatile boolean secondIsAnswered;
    private volatile boolean secondIsARead;

    Racing(RunningStack stack, Key key) {
        this.stack = stack;
        this.key = key;
    }

    /** The second request then waits for the held step, even if the order is final before it. */
    public void planOverlap() {
        overlapIsPlanned = true;
    }

    /** Has the second request sent now. Returns false if the first has not been sent, or the second has had its turn. */
    public boolean callForSecond() {
        boolean inTime = takeTurn();
        if (inTime) {
            calledFor.complete(true);
        }
        return inTime;
    }

    private synchronized boolean takeTurn() {
        boolean free = firstIsSent && !secondIsDue;
        secondIsDue |= free;
        return free;
    }

    /** Whether the second request has got an answer, of any status. */
    public boolean secondIsAnswered() {
        return secondIsAnswered;
    }

    /** Whether the second request is at a service, or has been answered. */
    public boolean secondHasArrived() {
        return secondIsAnswered || secondIsARead || stack.tracker().lastServedMs(key) >= secondSentMs;
    }

    /** For how long the key has taken no new step, since the second request was sent. */
    public long stillForMs() {
        return secondSentMs == Long.MAX_VALUE ? 0 : stillSince(secondSentMs);
    }

    /** A GET, such as a browser's return from a payment page, is no step, so the wire cannot tell when it arrives. */
    void sendingSecondAsARead() {
        secondSentMs = stack.nowMs();
        secondIsARead = true;
    }

    void secondGotAnAnswer() {
        secondIsAnswered = true;
    }

    /**
     * Returns whether either was accepted.
     *
     * @param send says whether its request was accepted
     */
    boolean run(Race race, Predicate<Instruction> send, BooleanSupplier isFinal) {
        Background background = stack.background();
        awaitUnlessCalledFor(() -> stillSince(0) >= LULL_MS);
        synchronized (this) {
            firstIsSent = true;
        }
        // If the second needs the first's answer, no step before that answer can be overlapped.
        stack.tracker().markRaced(key, !race.secondNeedsFirst());
        AtomicBoolean firstWasAccepted = new AtomicBoolean();
        CompletableFuture<Void> first = background.run(() -> firstWasAccepted.set(send.test(race.first())));
        background.await(List.of(race.secondNeedsFirst() ? first : CompletableFuture.anyOf(first, calledFor)));
        if (race.secondNeedsFirst() && !firstWasAccepted.get()) {
            stack.tracker().markRaced(key, false);
            return false;
        }
        stack.tracker().markRaced(key, true);
        awaitEndOfFirst(isFinal);
        var unused = takeTurn();
        stack.tracker().markRaced(key, false);
        secondSentMs = stack.nowMs();
        boolean secondWasAccepted = send.test(race.second());
        // A page that has closed is an answer too.
        if (secondWasAccepted || race.second() instanceof Instruction.Visit) {
            secondGotAnAnswer();
        }
        background.await(List.of(first));
        return firstWasAccepted.get() || secondWasAccepted;
    }

    private void awaitEndOfFirst(BooleanSupplier isFinal) {
        long answeredMs = stack.nowMs();
        long longestMs = Math.max(LULL_MS, stack.timers().longestTimer().toMillis());
        awaitUnlessCalledFor(() -> {
            long stillMs = stillSince(answeredMs);
            return stillMs >= longestMs || (stillMs >= LULL_MS && !overlapIsPlanned && isFinal.getAsBoolean());
        });
    }

    /** A key whose retries never end must still get its second request. */
    private void awaitUnlessCalledFor(BooleanSupplier condition) {
        Background background = stack.background();
        long limitMs = stack.nowMs() + stack.timers().settles().toMillis();
        while (!calledFor.isDone() && !condition.getAsBoolean() && stack.nowMs() < limitMs) {
            background.await(List.of(CompletableFuture.anyOf(calledFor, nextLook())));
        }
    }

    /**
     * A deadline, as a clock that skips time would stride past a mere pause, to the system's next timeout. The looks grow
     * rarer as the key stands still.
     */
    public CompletableFuture<Void> nextLook() {
        long stillMs = Math.min(stillSince(0), stack.timers().longestTimer().toMillis());
        return stack.background().clock().after(Duration.ofMillis(LEAST_GAP_MS + stillMs / 8));
    }

    private long stillSince(long atMs) {
        return stack.nowMs() - Math.max(atMs, stack.tracker().lastStepMs(key));
    }
}
