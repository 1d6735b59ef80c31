package dev.chargeonce.redis.wire;

import dev.chargeonce.redis.command.Step;
import dev.chargeonce.wire.Session;
import java.util.concurrent.CompletableFuture;

/** What the server has yet to answer, and what is to be done with the answer. */
sealed interface Owed {
    enum Simple implements Owed {
        PASSED_ON,
        /** The wire's own, whose reply the client must not see. */
        LOGIN,
        /** The wire's own too, and hidden even if they fail. */
        SCRIPT_LOAD,
        CLIENT_ID,
        MONITOR,
        RESET
    }

    record StepReply(Step step, Session.Passage passage) implements Owed {}

    /** The server got a harmless command in its place, and the client gets this error in place of that one's reply. */
    record Refusal(String error) implements Owed {}

    /** The wire's own SCRIPT EXISTS, for which an EVALSHA waits. */
    record ScriptCheck(CompletableFuture<Boolean> isMissing) implements Owed {}

    /** One for each channel that the command names or, if it names none, for each subscription that it ends. */
    record Confirmations(String command, int channels) implements Owed {}
}
