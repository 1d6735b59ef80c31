package dev.chargeonce.engine.inject;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.api.step.Fate;
import dev.chargeonce.engine.steps.LiveStep;
import dev.chargeonce.history.StepResult;
import java.util.concurrent.CompletionStage;

/** Has a statement fail. That has happened only once its caller gets the error. */
record FailStatement(ArmedFault armed, String code) implements Strike {
    @Override
    public CompletionStage<Fate> onRequest(LiveStep step) {
        return completedFuture(
                Refuse.ownError(armed, step, code).<Fate>map(Fate.Refuse::new).orElse(Fate.PASS));
    }

    @Override
    public CompletionStage<Fate> onReply(LiveStep step, StepResult result) {
        Refuse.ownError(armed, step, code).ifPresent(error -> armed.fired(step, "statement FAILED with " + error));
        return completedFuture(Fate.PASS);
    }
}
