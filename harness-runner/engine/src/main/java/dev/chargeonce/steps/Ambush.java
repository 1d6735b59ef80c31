package dev.chargeonce.steps;

import dev.chargeonce.history.StepResult;
import dev.chargeonce.wire.Fate;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** Lies in wait for steps. It is called on the wire's thread, and must not block. */
public interface Ambush {
    Ambush NONE = step -> List.of();

    /** A fault's hold on one step. */
    interface Grip {
        CompletionStage<Fate> onRequest();

        CompletionStage<Fate> onReply(StepResult result);
    }

    List<Grip> spring(LiveStep step);

    /** The server has answered this step. */
    default void answered(LiveStep step, StepResult result) {}
}
