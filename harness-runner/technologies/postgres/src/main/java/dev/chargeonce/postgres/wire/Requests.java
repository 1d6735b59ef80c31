package dev.chargeonce.postgres.wire;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.postgres.clock.PostgresClock;
import dev.chargeonce.sql.Statement;
import dev.chargeonce.sql.Transaction;
import dev.chargeonce.wire.Lane;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Reads what the client sends. An explicit transaction commits at the Execute or Query that carries its COMMIT. An
 * autocommit write commits at its Sync, or with its Query. If it returns or copies rows, which may be all that tells
 * whose it is, the wire sees them before it lets the server commit.
 *
 * <p>To fail a statement, the wire asks in its place for a cursor that does not exist. So the server itself aborts the
 * transaction and skips what follows, and only the error's code and words are the wire's.
 */
final class Requests {
    private static final String MISSING_CURSOR = "chargeonce_fault";

    private final PostgresSession session;
    private final Lane<ByteBuf> lane;
    private final ConnectionState state;
    private final PostgresClock clock;
    private final Portals portals = new Portals();
    private CompletableFuture<Void> ownBlock = completedFuture(null);
    private boolean started;

    /** A statement was failed, so the server will skip those up to the next Sync. */
    private boolean skipping;

    Requests(PostgresSession session, Lane<ByteBuf> lane, ConnectionState state, PostgresClock clock) {
        this.clock = clock;
        this.session = session;
        this.lane = lane;
        this.state = state;
    }

    long nextLength(ByteBuf bytes) {
        return started ? Frames.typedLength(bytes) : Frames.startupLength(bytes);
    }

    void handle(ByteBuf frame) {
        if (!started) {
            startUp(frame);
        } else if ("dcf".indexOf(Frames.type(frame)) >= 0) {
            copy(frame);
        } else if (ownBlock.isDone() && clock.caughtUp().isDone()) {
            request(frame);
        } else {
            session.holdUntil(frame, CompletableFuture.allOf(ownBlock, clock.caughtUp()), () -> request(frame));
        }
    }

    private void startUp(ByteBuf frame) {
        if (Frames.asksForEncryption(frame)) {
            session.declineEncryption();
        } else {
            started = true;
            state.transactions = session.transactionsIn(Frames.database(frame));
            state.owed.add(state.transactions.ready());
            lane.forward(frame);
        }
    }

    private void copy(ByteBuf frame) {
        if (Frames.type(frame) != 'd') {
            state.copying = null;
        } else if (state.copying != null) {
            state.copying.collectIds(ids -> Frames.readCopyData(Frames.body(frame), ids));
        }
        lane.forward(frame);
    }

    private void request(ByteBuf frame) {
        ByteBuf body = Frames.body(frame);
        switch (Frames.type(frame)) {
            case 'P' -> {
                portals.prepare(body);
                forward(frame);
            }
            case 'C' -> {
                portals.close(body);
                lane.forward(frame);
            }
            case 'B' -> {
                // The snapshot is taken here, not at the Execute.
                Portals.Portal portal = portals.bind(body);
                session.lookThen(frame, portal.statement().looksAt(), portal.parameters(), () -> lane.forward(frame));
            }
            case 'E' -> execute(frame, portals.namedBy(body));
            case 'S', 'F' -> sync(frame);
            case 'Q' -> {
                List<Statement> query = Statements.READER.parse(Frames.readText(body));
                Statement last = query.isEmpty() ? Statement.EMPTY : query.get(query.size() - 1);
                session.lookThen(frame, last.looksAt(), last.ids(), () -> runSimple(frame, query));
            }
            default -> lane.forward(frame);
        }
    }

    /** Passes on a frame, with any SQL in it put on the run's clock. */
    void forward(ByteBuf frame) {
        ByteBuf rewritten = Frames.withSql(frame, clock::rewrite);
        if (rewritten == null) {
            lane.forward(frame);
        } else {
            lane.send(rewritten);
        }
    }

    private void execute(ByteBuf frame, Portals.Portal portal) {
        state.extended = true;
        Owed failure = skipping || isAborted() ? null : session.failureOf(portal.statement(), portal.parameters());
        if (failure == null) {
            session.send(frame, List.of(run(portal.statement(), portal.parameters())));
        } else {
            skipping = true;
            sendInstead(Frames.execute(MISSING_CURSOR), List.of(failure));
        }
    }

    /** The server refuses the next statement by itself, so no fault is to be spent on it. */
    private boolean isAborted() {
        return state.owed.isEmpty() && state.transactions.current().hasFailed();
    }

    private void sendInstead(ByteBuf own, List<Owed> answers) {
        try {
            session.send(own, answers);
        } finally {
            own.release();
        }
    }

    private Owed run(Statement statement, Set<String> parameters) {
        if (statement.rows() == Statement.Rows.COPIED_IN) {
            state.copying = state.transactions.current();
        }
        return state.transactions.run(statement, parameters);
    }

    private void sync(ByteBuf frame) {
        skipping = false;
        Transaction transaction = state.transactions.current();
        if (state.copying != null) {
            session.send(frame, List.of(state.transactions.ready()));
        } else if (!state.transactions.inBlock()
                && transaction.returnsRows()
                && transaction.wrote()
                && state.isRunning(transaction)) {
            state.rowsSeen = new CompletableFuture<>();
            lane.send(Frames.flush());
            session.holdUntil(frame, state.rowsSeen, () -> session.send(frame, List.of(state.transactions.endGroup())));
        } else {
            session.send(frame, List.of(state.transactions.endGroup()));
        }
    }

    private void runSimple(ByteBuf frame, List<Statement> query) {
        state.extended = false;
        boolean alone = query.size() == 1 && state.owed.isEmpty() && !state.transactions.inBlock();
        List<Owed> answers = new ArrayList<>();
        for (Statement statement : query) {
            int index = answers.size();
            Owed failure = index == 0 && isAborted() ? null : session.failureOf(statement, Set.of());
            if (failure != null) {
                answers.addAll(List.of(failure, state.transactions.endGroup()));
                ByteBuf shortened = Frames.withSql(
                        frame, (sql, named) -> Statements.READER.endingWith(sql, index, "fetch " + MISSING_CURSOR));
                sendInstead(requireNonNull(shortened), answers);
                return;
            }
            answers.add(run(statement, Set.of()));
        }
        if (alone
                && query.get(0).rows() != Statement.Rows.NONE
                && state.transactions.current().wrote()) {
            // A query commits with no further word from the client, so it runs in a block of the wire's own.
            state.owed.addAll(List.of(
                    state.transactions.run(Statement.BEGINNING, Set.of()).hide(),
                    state.transactions.ready().hide()));
            lane.send(Frames.query("BEGIN"));
            Owed ready = state.transactions.ready();
            ownBlock = new CompletableFuture<>();
            ready.ownBlock = ownBlock;
            answers.add(ready);
        } else {
            answers.add(state.transactions.endGroup());
        }
        session.send(frame, answers);
    }
}
