package dev.chargeonce.api.step;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** Watches one link. It is called on the link's event loop, and must not block. */
public interface Interceptor {

    Interception intercept(Exchange exchange);

    /** A transaction that has not yet written is about to look at these tables. It waits for the returned stage. */
    default CompletionStage<?> looking(Set<String> tables, Set<String> ids) {
        return completedFuture(true);
    }

    /**
     * A SQL statement is about to go to the server. The answer says if it must fail.
     *
     * @param ids those in its text and its parameters
     * @param idsOfTransaction those that its transaction has touched so far, good only during this call
     */
    default Optional<StatementFailure> running(
            TableAccess statement, Set<String> ids, Supplier<Set<String>> idsOfTransaction) {
        return Optional.empty();
    }

    /** The database's log shows that a transaction wrote, which did not look like a step. Called on any thread. */
    default void committedUnseen(Message commit) {}

    /** A connection carried what the wire cannot follow, so steps may have gone unseen. */
    void unreadable(String reason);
}
