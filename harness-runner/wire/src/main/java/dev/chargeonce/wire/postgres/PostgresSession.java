package dev.chargeonce.wire.postgres;

import dev.chargeonce.history.StepResult;
import dev.chargeonce.wire.Fate;
import dev.chargeonce.wire.Interceptor;
import dev.chargeonce.wire.LengthFramer;
import dev.chargeonce.wire.Session;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows one connection. An explicit transaction commits at the Execute or Query that carries its COMMIT. An
 * autocommit write commits at its Sync, or with its Query.
 */
public final class PostgresSession extends Session<ByteBuf, ByteBuf> {

    /** An answer that the server owes: to a statement, or with no statement the ReadyForQuery that ends a group. */
    private static final class Owed {
        final @Nullable Statement statement;
        final Transaction transaction;

        @Nullable
        Passage commit;

        @Nullable
        String replaceWithError;

        boolean hidden;

        Owed(@Nullable Statement statement, Transaction transaction) {
            this.statement = statement;
            this.transaction = transaction;
        }
    }

    private final Portals portals = new Portals();
    private final Deque<Owed> owed = new ArrayDeque<>();
    private Transaction transaction = new Transaction();
    private boolean inBlock;
    private boolean started;
    private boolean extended;
    private int backendPid;

    private PostgresSession(Channel client, Channel server, Interceptor interceptor) {
        super("PostgreSQL", client, server, interceptor, ByteBuf.class, ByteBuf.class);
    }

    public static void join(Channel client, Channel server, Interceptor interceptor) {
        PostgresSession session = new PostgresSession(client, server, interceptor);
        session.start(
                new LengthFramer(bytes -> session.started ? Frames.typedLength(bytes) : Frames.startupLength(bytes)),
                new LengthFramer(Frames::typedLength));
    }

    @Override
    protected void fromClient(ByteBuf frame) {
        if (!started) {
            startUp(frame);
            return;
        }
        ByteBuf body = Frames.body(frame);
        switch (Frames.type(frame)) {
            case 'P' -> portals.prepare(body);
            case 'B' -> {
                // The snapshot is taken here, not at the Execute.
                Portals.Portal portal = portals.bind(body);
                lookThen(frame, portal.statement().looksAt(), portal.parameters(), () -> requests.forward(frame));
                return;
            }
            case 'C' -> portals.close(body);
            case 'E' -> {
                extended = true;
                Portals.Portal portal = portals.namedBy(body);
                send(frame, List.of(run(portal.statement(), portal.parameters())));
                return;
            }
            case 'S', 'F' -> {
                send(frame, List.of(endGroup()));
                return;
            }
            case 'Q' -> {
                List<Statement> query = Statement.parse(Frames.readText(body));
                Statement last = query.isEmpty() ? Statement.EMPTY : query.get(query.size() - 1);
                lookThen(frame, last.looksAt(), last.ids(), () -> runSimple(frame, query));
                return;
            }
            default -> {}
        }
        requests.forward(frame);
    }

    private void lookThen(ByteBuf frame, Set<String> tables, Set<String> ids, Runnable then) {
        lookWhenLet(frame, transaction.wrote() ? Set.of() : tables, ids, then);
    }

    private void runSimple(ByteBuf frame, List<Statement> query) {
        extended = false;
        List<Owed> answers = new ArrayList<>();
        query.forEach(statement -> answers.add(run(statement, Set.of())));
        answers.add(endGroup());
        send(frame, answers);
    }

    private void startUp(ByteBuf frame) {
        if (Frames.asksForEncryption(frame)) {
            replies.sendNow(Unpooled.wrappedBuffer(new byte[] {'N'}));
        } else {
            started = true;
            owed.add(new Owed(null, transaction));
            requests.forward(frame);
        }
    }

    private Owed run(Statement statement, Set<String> parameters) {
        Owed answer = new Owed(statement, transaction);
        switch (statement.effect()) {
            case BEGIN -> inBlock = true;
            case OTHER -> transaction.run(statement, parameters);
            case COMMIT -> commit(answer);
            case ROLLBACK -> endTransaction();
        }
        inBlock |= statement.chains();
        return answer;
    }

    private Owed endGroup() {
        Owed ready = new Owed(null, transaction);
        if (!inBlock) {
            commit(ready);
        }
        return ready;
    }

    private void commit(Owed answer) {
        if (transaction.wrote() && !transaction.hasFailed()) {
            answer.commit = begin(List.of(transaction.commit()), backendPid);
        }
        endTransaction();
    }

    private void endTransaction() {
        inBlock = false;
        transaction = new Transaction();
    }

    /** A query that commits several times can be struck only at its first commit; the others are just recorded. */
    private void send(ByteBuf frame, List<Owed> answers) {
        for (Owed answer : answers) {
            Passage commit = answer.commit;
            if (commit != null) {
                offerRequest(requests, frame, commit, fate -> {
                    if (fate instanceof Fate.Refuse refusal) {
                        answers.stream()
                                .flatMap(each -> Stream.ofNullable(each.commit))
                                .forEach(each -> endWithoutReply(each, StepResult.DROPPED));
                        rollBackInstead(frame, refusal.code());
                    } else {
                        owed.addAll(answers);
                        requests.forward(frame);
                    }
                });
                return;
            }
        }
        owed.addAll(answers);
        requests.forward(frame);
    }

    /** The client sees what a failed commit shows: an error, then an idle connection. */
    private void rollBackInstead(ByteBuf frame, String sqlState) {
        char replaced = Frames.type(frame);
        Owed rollback = new Owed(Statement.EMPTY, transaction);
        rollback.replaceWithError = sqlState;
        Owed ready = new Owed(null, transaction);
        // In the extended protocol, the answer that the client waits for is the one to its own Sync.
        ready.hidden = replaced != 'Q';
        owed.addAll(List.of(rollback, ready));
        requests.send(Frames.rollback());
        if (replaced == 'S') {
            owed.add(new Owed(null, transaction));
            requests.forward(frame);
        }
    }

    @Override
    protected void fromServer(ByteBuf frame) {
        Owed next = owed.peek();
        char type = Frames.type(frame);
        if (type == 'K') {
            backendPid = Frames.body(frame).readInt();
        }
        if (next == null) {
            replies.forward(frame);
            return;
        }
        switch (type) {
            case 'C', 'I', 's' -> completed(frame, next);
            case 'Z' -> ready(frame);
            case 'D' -> {
                next.transaction.read(Frames.body(frame));
                replies.forward(frame);
            }
            case 'E' -> failed(frame, next);
            case 'G' -> {
                // During COPY FROM the server ignores a Sync, so the one behind an Execute is never answered.
                if (extended && owed.getLast().statement == null) {
                    owed.removeLast();
                }
                replies.forward(frame);
            }
            default -> replies.forward(frame);
        }
    }

    private void completed(ByteBuf frame, Owed answer) {
        if (answer.statement == null) {
            replies.forward(frame);
            return;
        }
        owed.remove();
        String tag = Frames.type(frame) == 'C' ? Frames.readText(Frames.body(frame)) : "";
        if (answer.replaceWithError != null) {
            replies.send(Frames.error(answer.replaceWithError));
        } else if (answer.commit != null) {
            answerCommit(frame, answer, answer.commit, tag.equals("COMMIT"));
        } else {
            // Only a rollback to a savepoint can complete in a failed transaction, and it mends it.
            answer.transaction.failed(false);
            if (tag.endsWith(" 0")) {
                answer.transaction.matchedNoRow(answer.statement);
            }
            replies.forward(frame);
        }
    }

    private void failed(ByteBuf frame, Owed answer) {
        answer.transaction.failed(true);
        if (answer.statement != null && answer.commit != null) {
            owed.remove();
            answerCommit(frame, answer, answer.commit, false);
        } else {
            replies.forward(frame);
        }
    }

    private void ready(ByteBuf frame) {
        Owed answer = owed.poll();
        // After an error the server skips the statements up to here.
        for (; answer != null && answer.statement != null; answer = owed.poll()) {
            if (answer.commit != null) {
                endWithoutReply(answer.commit, StepResult.FAILED);
            } else if (answer.replaceWithError != null && owed.element().hidden) {
                owed.remove();
            }
        }
        if (owed.isEmpty() && requestsAreIdle()) {
            trustServerState(Frames.body(frame).readByte() != 'I');
        }
        if (answer != null && answer.commit != null) {
            answerCommit(frame, answer, answer.commit, !answer.transaction.hasFailed());
        } else if (answer == null || !answer.hidden) {
            replies.forward(frame);
        }
    }

    /** Mends what the text of the statements did not show, such as PREPARE TRANSACTION. */
    private void trustServerState(boolean open) {
        if (inBlock && !open) {
            endTransaction();
        }
        inBlock = open;
    }

    private void answerCommit(ByteBuf frame, Owed answer, Passage commit, boolean committed) {
        if (answer.transaction.wrote()) {
            offerReply(
                    frame,
                    commit,
                    committed ? StepResult.DONE : StepResult.FAILED,
                    answer.transaction.ids(),
                    fate -> replies.forward(frame));
        } else {
            replies.forward(frame);
            endAsNoStep(commit);
        }
    }
}
