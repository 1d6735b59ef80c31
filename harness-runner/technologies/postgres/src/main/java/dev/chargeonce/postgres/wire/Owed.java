package dev.chargeonce.postgres.wire;

import dev.chargeonce.api.commit.CommitAttempt;
import dev.chargeonce.api.step.StatementFailure;
import dev.chargeonce.sql.Statement;
import dev.chargeonce.sql.Transaction;
import dev.chargeonce.wire.Session;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** An answer that the server owes: to a statement, or with no statement the ReadyForQuery that ends a group. */
final class Owed {
    final @Nullable Statement statement;
    final Transaction transaction;

    Session.@Nullable Passage commit;

    @Nullable
    CommitAttempt attempt;

    @Nullable
    String replaceWithError;

    /** The server got a statement that cannot but fail in place of the client's, which is to get this error. */
    @Nullable
    StatementFailure failure;

    /** It answers a request of the wire's own, which the client must not hear of. */
    boolean hidden;

    /** Completes once the wire has ended the block that it put around the client's statement. */
    @Nullable
    CompletableFuture<Void> ownBlock;

    Owed(@Nullable Statement statement, Transaction transaction) {
        this.statement = statement;
        this.transaction = transaction;
    }

    Owed hide() {
        hidden = true;
        return this;
    }

    /** The server has dealt with the commit, if this is one, and the row counts are all in. */
    void settle(boolean committed) {
        if (attempt != null) {
            transaction.settle(attempt, committed);
        }
    }
}
