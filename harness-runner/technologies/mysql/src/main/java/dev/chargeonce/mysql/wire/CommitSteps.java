package dev.chargeonce.mysql.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.chargeonce.api.step.Fate;
import dev.chargeonce.api.step.Interceptor;
import dev.chargeonce.api.step.StatementFailure;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.mysql.binlog.CommitTimeline;
import dev.chargeonce.mysql.clock.TimeUse;
import dev.chargeonce.mysql.dialect.MySqlErrors;
import dev.chargeonce.mysql.dialect.ParsedStatement;
import dev.chargeonce.sql.Statement;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the requests that carry statements, and offers their commits as steps. A query that commits several times can
 * be struck before it runs only at its first commit, and at the reply to each.
 *
 * <p>To fail a statement, the wire has the server raise an error in its place, which leaves the transaction open and
 * ends the query. For a deadlock it then rolls the transaction back, as the server does.
 */
abstract class CommitSteps extends TurnTaking {
    private static final ByteBuf COMMIT = Unpooled.unreleasableBuffer(Unpooled.copiedBuffer("COMMIT", UTF_8));

    private static final String RAISE = "SIGNAL SQLSTATE '45000'";

    final Transactions transactions;
    private final CommitTimeline timeline;
    private final Deque<SentStatement> unanswered = new ArrayDeque<>();
    private TimeUse timeUse = TimeUse.NONE;
    private boolean inOwnTransaction;

    /** What the client is to be told, if the request under way ends with the wire's own error. */
    private @Nullable StatementFailure failure;

    CommitSteps(Channel client, Channel server, Interceptor interceptor, ServerContext context) {
        super(client, server, interceptor, context.clock);
        this.transactions = new Transactions(context, interceptor);
        this.timeline = context.timeline;
    }

    @Override
    final void collectIds(Consumer<Set<String>> source) {
        (unanswered.isEmpty() ? transactions.current() : unanswered.element().transaction).collectIds(source);
    }

    @Override
    final void serverGone() {
        timeline.disconnected(handshake.connectionId());
    }

    final void run(
            ByteBuf frame,
            List<ParsedStatement> statements,
            TimeUse use,
            Set<String> parameters,
            @Nullable Prepared prepared) {
        timeUse = use;
        Runnable planning = () -> plan(frame, statements, parameters, prepared);
        Runnable running = () -> {
            if (failsAny(frame, statements, parameters, prepared)) {
                return;
            }
            if (statements.size() == 1 && transactions.commitsUnseenRows(statements.get(0), databaseOf(prepared))) {
                beginOwnTransaction();
            }
            whenIdle(frame, planning);
        };
        Statement last = statements.isEmpty()
                ? Statement.EMPTY
                : statements.get(statements.size() - 1).whole();
        if (last.looksAt().isEmpty() || transactions.current().wrote()) {
            running.run();
        } else {
            lookWhenLet(frame, last.looksAt(), last.idsWith(parameters), running);
        }
    }

    /** If a fault fails one of the statements, sends those before it and then the error. */
    private boolean failsAny(
            ByteBuf frame, List<ParsedStatement> statements, Set<String> parameters, @Nullable Prepared prepared) {
        failure = null;
        // The replies to a request of several packets are numbered on from its last, and a shorter one would upset
        // that.
        for (int index = 0; index < statements.size() && Packets.sequenceAfter(frame) == 1; index++) {
            failure = transactions
                    .failureOf(statements.get(index).whole(), parameters)
                    .orElse(null);
            if (failure != null) {
                String sql =
                        index == 0 ? RAISE : transactions.endingWith(Requests.textOf(frame, handshake), index, RAISE);
                List<ParsedStatement> shortened = new ArrayList<>(statements.subList(0, index));
                shortened.addAll(transactions.read(Unpooled.wrappedBuffer(RAISE.getBytes(UTF_8))));
                if (prepared != null && prepared.refused()) {
                    ask(Requests.resetStatement(prepared.id), (last, status) -> finishWith(status));
                }
                ByteBuf own = Requests.query(sql.getBytes(ISO_8859_1), handshake);
                try {
                    whenIdle(own, () -> plan(own, shortened, parameters, null));
                } finally {
                    own.release();
                }
                return true;
            }
        }
        return false;
    }

    private String databaseOf(@Nullable Prepared prepared) {
        return prepared == null ? transactions.database() : prepared.database;
    }

    private void plan(
            ByteBuf frame, List<ParsedStatement> statements, Set<String> parameters, @Nullable Prepared prepared) {
        SentStatement first = null;
        for (ParsedStatement statement : statements) {
            SentStatement sent = add(statement, databaseOf(prepared), parameters);
            first = first == null && sent.step != null ? sent : first;
        }
        if (first == null) {
            send(frame, prepared);
            return;
        }
        String rollback = rollbackOf(first.statement);
        offerRequest(requests, frame, requireNonNull(first.step), fate -> {
            if (fate instanceof Fate.Refuse refusal) {
                refuse(rollback, Packets.sequenceAfter(frame), refusal, prepared);
            } else {
                send(frame, prepared);
            }
        });
    }

    private SentStatement add(ParsedStatement statement, String database, Set<String> parameters) {
        SentStatement sent = transactions.run(statement, database, parameters);
        if (sent.commits && sent.transaction.wrote()) {
            sent.step = begin(List.of(sent.transaction.commit()), handshake.connectionId());
        }
        unanswered.add(sent);
        return sent;
    }

    /** A first write waits until the binlog's position is known to be past every commit that has been answered. */
    private void send(ByteBuf frame, @Nullable Prepared prepared) {
        Runnable sending = () -> {
            if (!server.isActive()) {
                return;
            }
            transactions.sending(unanswered, handshake.connectionId());
            expectResults(timeUse, prepared, this::result);
            ByteBuf retyped = prepared == null ? null : prepared.withMissedTypes(frame);
            if (retyped == null) {
                requests.forward(frame);
            } else {
                requests.send(retyped);
            }
        };
        for (SentStatement sent : unanswered) {
            if (sent.transaction.isAboutToWrite()) {
                holdRequestUntil(frame, timeline.caughtUp(), sending);
                return;
            }
        }
        sending.run();
    }

    private void result(ByteBuf frame, Result result) {
        if (inOwnTransaction) {
            endOwnTransaction(frame, result);
            return;
        }
        if (failure != null && result.error() == MySqlErrors.SIGNALLED && unanswered.size() == 1) {
            tellOf(failure, Packets.sequence(frame));
            return;
        }
        answer(frame, result, () -> {
            replies.forward(frame);
            if (result.failed() && !transactions.commitsEachStatement()) {
                // An error has no flags, and some roll back the whole transaction, as a deadlock does.
                ask(Requests.ping(), (pong, status) -> finishWith(status));
            } else if (result.isLast()) {
                transactions.trustServer(result);
                finish();
            }
        });
    }

    private void tellOf(StatementFailure error, int sequence) {
        abandon(StepResult.FAILED);
        boolean undoesAll = MySqlErrors.of(error.code()).undoesTheTransaction();
        ask(undoesAll ? Requests.query("ROLLBACK", handshake) : Requests.ping(), (last, status) -> {
            error.raised().run();
            replies.sendNow(Packets.error(sequence, error.code()));
            finishWith(status);
        });
    }

    /** Goes on once any fault at the reply to a commit has had its say. */
    private void answer(ByteBuf frame, Result result, Runnable then) {
        SentStatement sent = unanswered.peek();
        if (sent == null || !sent.endsWith(result)) {
            then.run();
            return;
        }
        StepResult outcome = sent.outcome(result);
        if (!result.failed()) {
            transactions.succeeded(unanswered.remove(), result);
        }
        Passage step = sent.step;
        sent.step = null;
        boolean isStep = sent.commits && sent.transaction.wrote();
        sent.settle(outcome != StepResult.FAILED);
        if (result.isLast()) {
            abandon(StepResult.FAILED);
        }
        if (step != null && isStep) {
            offerReply(frame, step, outcome, sent.transaction.ids(), fate -> then.run());
            return;
        }
        then.run();
        if (step != null) {
            endAsNoStep(step);
        }
    }

    /** The statements that are still unanswered will not run. */
    private void abandon(StepResult result) {
        if (unanswered.isEmpty()) {
            return;
        }
        transactions.undo(unanswered);
        for (SentStatement sent = unanswered.poll(); sent != null; sent = unanswered.poll()) {
            sent.settle(false);
            if (sent.step != null) {
                endWithoutReply(sent.step, result);
            }
        }
    }

    /** A prepared XA transaction stays prepared, as it does when its commit really fails. */
    private static String rollbackOf(ParsedStatement commit) {
        return switch (commit.control()) {
            case XA_COMMIT_ONE_PHASE -> "XA ROLLBACK " + commit.argument();
            case XA_COMMIT -> "DO 0";
            default -> "ROLLBACK";
        };
    }

    private void refuse(String rollback, int sequence, Fate.Refuse refusal, @Nullable Prepared prepared) {
        BiConsumer<ByteBuf, Result> refusing = (frame, status) -> {
            replies.sendNow(Packets.error(sequence, refusal.code()));
            finishWith(status);
        };
        boolean holdsLongData = prepared != null && prepared.refused();
        ask(
                rollback,
                holdsLongData
                        ? (frame, status) -> ask(Requests.resetStatement(requireNonNull(prepared).id), refusing)
                        : refusing);
        abandon(StepResult.DROPPED);
    }

    private void finishWith(Result status) {
        transactions.takeStatus(status);
        finish();
    }

    /** Lets the wire see a statement's rows before the server commits. BEGIN would undo a LOCK TABLES. */
    private void beginOwnTransaction() {
        inOwnTransaction = true;
        ask("SET autocommit=0", (frame, status) -> finishWith(status));
    }

    private void endOwnTransaction(ByteBuf frame, Result result) {
        inOwnTransaction = false;
        byte[] reply = result.asAutocommitted(frame);
        int sequence = Packets.sequence(frame);
        if (result.failed()) {
            // As without the wire's transaction, the attempt is a step that failed.
            Passage step = begin(List.of(transactions.current().commit()), handshake.connectionId());
            abandon(StepResult.FAILED);
            offerReply(
                    frame, step, StepResult.FAILED, Set.of(), fate -> rollBackOwn(() -> Unpooled.wrappedBuffer(reply)));
            return;
        }
        transactions.succeeded(unanswered.remove(), result);
        Runnable committing = () -> {
            transactions.sending(unanswered, handshake.connectionId());
            ask("COMMIT", (last, commit) -> {
                byte[] told = commit.failed() ? ByteBufUtil.getBytes(last) : reply;
                told[3] = (byte) sequence;
                answer(last, commit, () -> restoreAutocommit(() -> Unpooled.wrappedBuffer(told)));
            });
        };
        Passage step = add(transactions.read(COMMIT).get(0), transactions.database(), Set.of()).step;
        if (step == null) {
            committing.run();
            return;
        }
        offerRequest(replies, frame, step, fate -> {
            if (fate instanceof Fate.Refuse refusal) {
                rollBackOwn(() -> Packets.error(sequence, refusal.code()));
                abandon(StepResult.DROPPED);
            } else {
                committing.run();
            }
        });
    }

    private void rollBackOwn(Supplier<ByteBuf> reply) {
        ask("ROLLBACK", (frame, status) -> restoreAutocommit(reply));
    }

    private void restoreAutocommit(Supplier<ByteBuf> reply) {
        ask("SET autocommit=1", (frame, status) -> {
            replies.sendNow(reply.get());
            finishWith(status);
        });
    }
}
