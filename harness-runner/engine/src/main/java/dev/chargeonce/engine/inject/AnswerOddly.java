package dev.chargeonce.engine.inject;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.api.step.Fate;
import dev.chargeonce.engine.steps.LiveStep;
import dev.chargeonce.fault.GatewayAnswer;
import dev.chargeonce.history.StepResult;
import java.time.Duration;
import java.util.concurrent.CompletionStage;

/** Has the gateway answer one call oddly. It has fired only once the gateway says that it did. */
final class AnswerOddly implements Strike {
    private final ArmedFault armed;
    private final GatewayAnswer answer;

    AnswerOddly(ArmedFault armed, GatewayAnswer answer) {
        this.armed = armed;
        this.answer = answer;
    }

    @Override
    public CompletionStage<Fate> onRequest(LiveStep step) {
        Duration delay = requireNonNullElse(armed.fault().hold().length(), Duration.ZERO);
        return completedFuture(step.message().atGateway().askFor(answer, delay, () -> {
            if (answer == GatewayAnswer.PROCESSING_THEN_SUCCEEDS) {
                armed.customer().mayBeChargedLate();
            }
            // The system cannot finish before the gateway has, so the bound on settling must not begin yet.
            var unused = armed.busyWith(armed.stack().background().clock().after(delay));
            armed.fired(step, answer.description());
        }));
    }

    // A system that has its answer has no reason to search.
    @Override
    public CompletionStage<Fate> onReply(LiveStep step, StepResult result) {
        return completedFuture(answer == GatewayAnswer.SEARCH_LAGS && armed.hasFired() ? Fate.CUT : Fate.PASS);
    }
}
