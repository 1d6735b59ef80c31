package dev.chargeonce.postgres.wire;

import dev.chargeonce.api.commit.DatabaseWrites;
import dev.chargeonce.api.step.Fate;
import dev.chargeonce.api.step.Interceptor;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.postgres.clock.PostgresClock;
import dev.chargeonce.sql.Statement;
import dev.chargeonce.sql.Transaction;
import dev.chargeonce.wire.Lane;
import dev.chargeonce.wire.LengthFramer;
import dev.chargeonce.wire.Session;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows one connection. {@link Requests} and {@link Replies} find its commits, and here each meets its fate. */
final class PostgresSession extends Session<ByteBuf, ByteBuf> {
    private final Interceptor interceptor;
    private final Function<String, DatabaseWrites> writesIn;
    private final Map<String, Transaction> prepared;
    private final ConnectionState state;
    private final Requests fromClient;
    private final Replies fromServer;

    PostgresSession(
            Channel client,
            Channel server,
            Interceptor interceptor,
            Function<String, DatabaseWrites> writesIn,
            Map<String, Transaction> prepared,
            PostgresClock clock) {
        super("PostgreSQL", client, server, interceptor, ByteBuf.class, ByteBuf.class);
        this.interceptor = interceptor;
        this.writesIn = writesIn;
        this.prepared = prepared;
        state = new ConnectionState(transactionsIn(""));
        fromClient = new Requests(this, requests, state, clock);
        fromServer = new Replies(this, replies, state);
    }

    void start(BackendTap tap) {
        start(new LengthFramer(fromClient::nextLength), new LengthFramer(Frames::typedLength));
        server.pipeline().addBefore(server.pipeline().context(replies).name(), null, tap);
    }

    @Override
    protected void fromClient(ByteBuf frame) {
        fromClient.handle(frame);
    }

    @Override
    protected void fromServer(ByteBuf frame) {
        fromServer.handle(frame);
    }

    Transactions transactionsIn(String database) {
        return new Transactions(
                writesIn.apply(database),
                prepared,
                commit -> begin(List.of(commit), state.backendPid),
                interceptor::committedUnseen);
    }

    void declineEncryption() {
        replies.sendNow(Unpooled.wrappedBuffer(new byte[] {'N'}));
    }

    boolean holdsNoRequest() {
        return requestsAreIdle();
    }

    void holdUntil(ByteBuf request, CompletableFuture<Void> ready, Runnable then) {
        holdRequestUntil(request, ready, then);
    }

    void lookThen(ByteBuf frame, Set<String> tables, Set<String> ids, Runnable then) {
        lookWhenLet(frame, state.transactions.current().wrote() ? Set.of() : tables, ids, then);
    }

    /** The answer that is owed to a statement which a fault fails, or null if none does. */
    @Nullable
    Owed failureOf(Statement statement, Set<String> parameters) {
        Transaction transaction = state.transactions.current();
        if (statement.access().subject().isEmpty()) {
            return null;
        }
        Set<String> ids = statement.idsWith(parameters);
        return interceptor
                .running(statement.access(), ids, transaction::ids)
                .map(failure -> {
                    transaction.collectIds(touched -> touched.addAll(ids));
                    Owed answer = new Owed(Statement.EMPTY, transaction);
                    answer.failure = failure;
                    return answer;
                })
                .orElse(null);
    }

    void send(ByteBuf frame, List<Owed> answers) {
        offer(requests, frame, answers, refusal -> {
            if (refusal == null) {
                state.owed.addAll(answers);
                fromClient.forward(frame);
            } else {
                rollBackInstead(Frames.type(frame), refusal);
                if (Frames.type(frame) == 'S') {
                    state.owed.add(state.transactions.ready());
                    requests.forward(frame);
                }
            }
        });
    }

    void endOwnBlock(ByteBuf ready, CompletableFuture<Void> ended) {
        List<Owed> answers =
                List.of(state.transactions.run(Statement.COMMITTING, Set.of()).hide(), state.transactions.endGroup());
        offer(replies, ready, answers, refusal -> {
            if (refusal == null) {
                state.owed.addAll(answers);
                requests.sendNow(Frames.query("COMMIT"));
            } else {
                rollBackInstead('Q', refusal);
            }
            ended.complete(null);
        });
    }

    /** A query that commits several times can be struck only at its first commit; the others are just recorded. */
    private void offer(Lane<ByteBuf> lane, ByteBuf frame, List<Owed> answers, Consumer<Fate.@Nullable Refuse> then) {
        for (Owed answer : answers) {
            if (answer.commit != null) {
                offerRequest(lane, frame, answer.commit, fate -> {
                    Fate.Refuse refusal = fate instanceof Fate.Refuse refused ? refused : null;
                    if (refusal != null) {
                        answers.forEach(each -> abandon(each, StepResult.DROPPED));
                    }
                    then.accept(refusal);
                });
                return;
            }
        }
        then.accept(null);
    }

    void abandon(Owed answer, StepResult result) {
        answer.settle(false);
        if (answer.commit != null) {
            endWithoutReply(answer.commit, result);
        }
    }

    /** The client sees what a failed commit shows: an error, then an idle connection. */
    private void rollBackInstead(char replaced, Fate.Refuse refusal) {
        Owed rollback = new Owed(Statement.EMPTY, state.transactions.current());
        rollback.replaceWithError = refusal.code();
        Owed ready = state.transactions.ready();
        // In the extended protocol, the answer that the client waits for is the one to its own Sync.
        ready.hidden = replaced != 'Q';
        state.owed.addAll(List.of(rollback, ready));
        requests.sendNow(Frames.query("ROLLBACK"));
    }

    /** Passes on an answer, once any fault at its commit has had its say. */
    void pass(ByteBuf frame, Owed answer, boolean committed) {
        answer.settle(committed);
        Passage commit = answer.commit;
        if (commit != null && answer.transaction.wrote()) {
            offerReply(
                    frame,
                    commit,
                    committed ? StepResult.DONE : StepResult.FAILED,
                    answer.transaction.ids(),
                    fate -> forward(frame, answer));
            return;
        }
        forward(frame, answer);
        if (commit != null) {
            endAsNoStep(commit);
        }
    }

    private void forward(ByteBuf frame, Owed answer) {
        if (!answer.hidden) {
            replies.forward(frame);
        }
    }
}
