package dev.chargeonce.postgres.wire;

import dev.chargeonce.history.StepResult;
import dev.chargeonce.wire.Lane;
import io.netty.buffer.ByteBuf;

/** Reads what the server sends, and matches each answer with the request that it is owed to. */
final class Replies {
    private static final String NO_SUCH_CURSOR = "34000";

    private final PostgresSession session;
    private final Lane<ByteBuf> lane;
    private final ConnectionState state;

    Replies(PostgresSession session, Lane<ByteBuf> lane, ConnectionState state) {
        this.session = session;
        this.lane = lane;
        this.state = state;
    }

    void handle(ByteBuf frame) {
        Owed next = state.owed.peek();
        char type = Frames.type(frame);
        if (type == 'K') {
            state.backendPid = Frames.body(frame).readInt();
        }
        if (next == null) {
            if (type == 'E') {
                state.transactions.current().failed(true);
            }
            lane.forward(frame);
            return;
        }
        switch (type) {
            case 'C', 'I', 's' -> completed(frame, next);
            case 'Z' -> ready(frame);
            case 'D' -> {
                next.transaction.collectIds(ids -> Frames.readValues(Frames.body(frame), ids));
                lane.forward(frame);
            }
            case 'E' -> failed(frame, next);
            case 'G' -> {
                // During COPY FROM the server ignores a Sync, so the one behind an Execute is never answered.
                if (state.extended && state.owed.getLast().statement == null) {
                    state.owed.removeLast();
                }
                lane.forward(frame);
            }
            default -> lane.forward(frame);
        }
        if (!state.rowsSeen.isDone() && !state.isRunning(state.transactions.current())) {
            state.rowsSeen.complete(null);
        }
    }

    private void completed(ByteBuf frame, Owed answer) {
        if (answer.statement == null) {
            lane.forward(frame);
            return;
        }
        state.owed.remove();
        String tag = Frames.type(frame) == 'C' ? Frames.readText(Frames.body(frame)) : "";
        if (answer.replaceWithError != null) {
            lane.send(Frames.error(answer.replaceWithError));
            return;
        }
        if (answer.attempt == null) {
            // Only a rollback to a savepoint can complete in a failed transaction, and it mends it.
            answer.transaction.failed(false);
        }
        if (tag.endsWith(" 0")) {
            answer.transaction.matchedNoRow(answer.statement);
        }
        state.transactions.committed(answer.statement);
        session.pass(frame, answer, tag.startsWith("COMMIT"));
    }

    private void failed(ByteBuf frame, Owed answer) {
        answer.transaction.failed(true);
        if (answer.failure != null && Frames.sqlState(frame).equals(NO_SUCH_CURSOR)) {
            answer.failure.raised().run();
            lane.send(Frames.error(answer.failure.code()));
        } else if (answer.statement != null && answer.commit != null) {
            state.owed.remove();
            answer.hidden = false;
            session.pass(frame, answer, false);
        } else {
            lane.forward(frame);
        }
    }

    private void ready(ByteBuf frame) {
        Owed answer = state.owed.poll();
        // After an error the server skips the statements up to here.
        for (; answer != null && answer.statement != null; answer = state.owed.poll()) {
            session.abandon(answer, StepResult.FAILED);
            if (answer.replaceWithError != null && state.owed.element().hidden) {
                state.owed.remove();
            }
        }
        if (answer != null && answer.ownBlock != null) {
            state.copying = null;
            session.endOwnBlock(frame, answer.ownBlock);
            return;
        }
        if (state.owed.isEmpty() && session.holdsNoRequest()) {
            boolean blockIsOpen = Frames.body(frame).readByte() != 'I';
            if (state.copying != null && !blockIsOpen) {
                state.transactions.end();
            }
            state.copying = null;
            state.transactions.trustServer(blockIsOpen);
        }
        if (answer == null) {
            lane.forward(frame);
        } else {
            session.pass(frame, answer, !answer.transaction.hasFailed());
        }
    }
}
