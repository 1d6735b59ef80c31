package dev.chargeonce.engine.inject;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.api.Unreachable;
import dev.chargeonce.api.step.Fate;
import dev.chargeonce.engine.client.Racing;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.engine.steps.LiveStep;
import dev.chargeonce.history.StepResult;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/**
 * Holds a step that the first request of a race led to, and has the second sent meanwhile. It has fired only if the second
 * got as far as it could while the step was held, and the step then reached its server.
 */
final class Overlap implements Strike {

    /** The one who waits for a lock may be another key, so the second request must have stopped moving too. */
    private static final long STILL_AT_A_LOCK_MS = 100;

    /** A request that has been silent for less may only be slow. */
    private static final long STILL_AT_A_TIMEOUT_MS = 300;

    private final ArmedFault armed;
    private final Racing racing;
    private final boolean untilAtRest;
    private volatile Optional<String> ending = Optional.empty();

    Overlap(ArmedFault armed, boolean untilAtRest) {
        this.armed = armed;
        this.racing = armed.customer().racing();
        this.untilAtRest = untilAtRest;
        racing.planOverlap();
    }

    @Override
    public CompletionStage<Fate> onRequest(LiveStep step) {
        if (!racing.callForSecond()) {
            return completedFuture(Fate.PASS);
        }
        return armed.inBackground(() -> hold(step)).handle((done, failure) -> Fate.PASS);
    }

    private void hold(LiveStep step) {
        RunningStack stack = armed.stack();
        long limitMs = stack.nowMs() + stack.timers().settles().toMillis();
        boolean gone = false;
        while (ending.isEmpty() && !gone && stack.nowMs() < limitMs) {
            stack.background().await(List.of(racing.nextLook()));
            gone = step.exchange().callerGone().isDone();
            ending = racing.secondHasArrived() ? howFarTheSecondGot(step, gone) : Optional.empty();
        }
    }

    private Optional<String> howFarTheSecondGot(LiveStep held, boolean callerIsGone) {
        long stillMs = racing.stillForMs();
        boolean answered = racing.secondIsAnswered();
        if (answered && (!untilAtRest || callerIsGone)) {
            return Optional.of("was answered");
        }
        if (stillMs >= armed.stack().timers().longestTimer().toMillis()
                || (callerIsGone && stillMs >= STILL_AT_A_TIMEOUT_MS)) {
            return Optional.of(answered ? "had come to rest" : "stood still");
        }
        return Optional.of("blocked on its locks").filter(any -> stillMs >= STILL_AT_A_LOCK_MS && blocksAnother(held));
    }

    private boolean blocksAnother(LiveStep held) {
        long session = held.exchange().session();
        try {
            return session != 0
                    && armed.stack()
                            .servers()
                            .store(requireNonNull(held.server()).name())
                            .blocksAnother(session);
        } catch (Unreachable e) {
            // Another fault has taken the server down.
            return false;
        }
    }

    @Override
    public CompletionStage<Fate> onReply(LiveStep step, StepResult result) {
        ending.filter(any -> result != StepResult.DROPPED)
                .ifPresent(how -> armed.fired(step, "was HELD until the other request of the race " + how));
        return completedFuture(Fate.PASS);
    }
}
