package dev.chargeonce.mysql.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.api.step.Interceptor;
import dev.chargeonce.mysql.clock.MySqlClock;
import dev.chargeonce.mysql.clock.ServerSession;
import dev.chargeonce.mysql.clock.TimeUse;
import dev.chargeonce.wire.LengthFramer;
import dev.chargeonce.wire.Session;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.handler.codec.CorruptedFrameException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets one request of a connection be under way at a time, so that the server's flags are known before the next is
 * judged, and so that the wire can slip in requests of its own.
 */
abstract class TurnTaking extends Session<ByteBuf, ByteBuf> {
    final Handshake handshake = new Handshake();
    private final ReplyReader reader = new ReplyReader(handshake, this::collectIds);
    private BiConsumer<ByteBuf, Result> onResult = (frame, result) -> {};
    private CompletableFuture<Void> awaited = completedFuture(null);
    private final MySqlClock clock;
    private @Nullable ServerSession session;

    /** While the wire asks for a row of its own, the last packet before the end of the result. */
    private @Nullable String ownRow;

    private boolean toldTime;
    private boolean inTransaction;
    private boolean greeted;
    private boolean introduced;
    private boolean busy;

    TurnTaking(Channel client, Channel server, Interceptor interceptor, MySqlClock clock) {
        super("MySQL", client, server, interceptor, ByteBuf.class, ByteBuf.class);
        this.clock = clock;
    }

    final void start() {
        start(new LengthFramer(Packets::frameLength), new LengthFramer(Packets::frameLength));
        var unused = server.closeFuture().addListener(closed -> {
            awaited.complete(null);
            if (session != null) {
                session.closed();
            }
            serverGone();
        });
    }

    abstract void logIn(ByteBuf frame, String database);

    abstract void request(ByteBuf frame, ByteBuf payload);

    abstract void collectIds(Consumer<Set<String>> source);

    abstract void serverGone();

    @Override
    protected final void fromClient(ByteBuf frame) {
        if (!greeted) {
            throw new CorruptedFrameException("the client spoke before the server's greeting");
        } else if (!introduced) {
            introduced = true;
            whole(() -> {
                String database = handshake.logIn(Packets.payload(frame));
                session = clock.connected(handshake.connectionId(), handshake.has(Handshake.INTERACTIVE), this::hangUp);
                logIn(frame, database);
            });
        } else if (reader.takeFromClient(frame)) {
            requests.forward(frame);
        } else if (Packets.sequence(frame) != 0) {
            throw new CorruptedFrameException("a request has the sequence number " + Packets.sequence(frame));
        } else {
            whenIdle(frame, () -> whole(() -> request(frame, Packets.payload(frame))));
        }
    }

    @Override
    protected final void fromServer(ByteBuf frame) {
        whole(() -> {
            ByteBuf payload = Packets.payload(frame);
            boolean isError = ReplyReader.isError(payload);
            if (toldTime) {
                toldTime = false;
                if (isError) {
                    clock.keepRealTime("does not let a session set its timestamp");
                }
                return;
            }
            Optional<String> timeout = isError && session != null
                    ? session.errorInPlaceOf(payload.getUnsignedShortLE(1))
                    : Optional.empty();
            ByteBuf told = timeout.isPresent() ? Packets.error(Packets.sequence(frame), timeout.get()) : frame.retain();
            try {
                read(told);
            } finally {
                told.release();
            }
        });
    }

    private void read(ByteBuf frame) {
        ByteBuf payload = Packets.payload(frame);
        Result result = greeted ? reader.next(payload) : null;
        if (!greeted && !ReplyReader.isError(payload)) {
            handshake.greet(payload);
            greeted = true;
        }
        if (result != null) {
            if (result.isLast() && session != null) {
                inTransaction = result.statusAt() == 0 ? inTransaction : result.has(Result.IN_TRANSACTION);
                session.answered(inTransaction);
            }
            onResult.accept(frame, result);
        } else if (ownRow != null) {
            ownRow = frame.toString(ISO_8859_1);
        } else {
            replies.forward(frame);
        }
    }

    private void hangUp() {
        var unused = server.close();
    }

    final void variablesWereReset() {
        requireNonNull(session).reset();
    }

    /** Netty's own words for a read past the end mean nothing to a user. */
    private static void whole(Runnable reading) {
        try {
            reading.run();
        } catch (IndexOutOfBoundsException e) {
            CorruptedFrameException shortened = new CorruptedFrameException("a packet ends before its content does");
            shortened.addSuppressed(e);
            throw shortened;
        }
    }

    /** Holds the client's frame until {@link #finish}, if a request is under way. */
    final void whenIdle(ByteBuf frame, Runnable then) {
        if (!busy) {
            then.run();
        } else if (server.isActive()) {
            awaited = new CompletableFuture<>();
            holdRequestUntil(frame, awaited, () -> {
                if (server.isActive()) {
                    then.run();
                }
            });
        }
    }

    /** {@code results} gets the last frame of each result, and must pass it on if the client is to see it. */
    final void expect(ReplyReader.Shape shape, @Nullable Prepared prepared, BiConsumer<ByteBuf, Result> results) {
        busy = true;
        onResult = results;
        reader.expect(shape, prepared);
        requireNonNull(session).requested(TimeUse.NONE);
        if (shape == ReplyReader.Shape.STREAM) {
            session.leave();
        }
    }

    /** As {@link #expect}, for a query. The run's time goes ahead of it in the same write, and costs no round trip. */
    final void expectResults(TimeUse use, @Nullable Prepared prepared, BiConsumer<ByteBuf, Result> results) {
        expect(ReplyReader.Shape.RESULTS, prepared, results);
        requireNonNull(session).requested(use);
        clock.before(use).ifPresent(setTime -> {
            toldTime = true;
            requests.send(Requests.query(setTime, handshake));
        });
    }

    /** Sends a request of the wire's own, whose answer is one packet that the client never sees. */
    final void ask(ByteBuf request, BiConsumer<ByteBuf, Result> answer) {
        expect(ReplyReader.Shape.RESULTS, null, answer);
        requests.sendNow(request);
    }

    final void ask(String sql, BiConsumer<ByteBuf, Result> answer) {
        ask(Requests.query(sql, handshake), answer);
    }

    /** The client has its whole reply, and may be heard again. */
    final void finish() {
        ServerSession known = requireNonNull(session);
        Optional<String> question = known.takeQuestion();
        if (question.isEmpty()) {
            busy = false;
            awaited.complete(null);
            return;
        }
        ownRow = "";
        ask(question.get(), (last, result) -> {
            known.learn(requireNonNull(ownRow));
            ownRow = null;
            finish();
        });
    }
}
