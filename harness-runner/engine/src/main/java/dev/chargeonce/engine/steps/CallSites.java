package dev.chargeonce.engine.steps;

import dev.chargeonce.api.step.Message;
import dev.chargeonce.history.Frame;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Tells which of an instance's own lines sent a message. */
public interface CallSites {
    CompletableFuture<List<Frame>> of(String instance, int callerPort, Message message);
}
