package dev.chargeonce.postgres.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.chargeonce.postgres.clock.Backend;
import dev.chargeonce.postgres.clock.PostgresClock;
import dev.chargeonce.postgres.clock.Timeout;
import dev.chargeonce.postgres.clock.TimeoutChange;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.CorruptedFrameException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells the clock what the server has been sent and has answered. It sits on the server's own channel, so a message
 * that a fault holds has not been sent yet, or has been answered already.
 */
final class BackendTap extends ChannelDuplexHandler {
    /** The literal, as a parameter of its length. */
    private static final ByteBuf NOW = Unpooled.unreleasableBuffer(Unpooled.copiedBuffer("\0\0\0\3now", ISO_8859_1));

    private record Prepared(List<TimeoutChange> changes, boolean setsConfig) {}

    private final PostgresClock clock;

    /** Only those that may change a timeout. */
    private final Map<String, Prepared> prepared = new HashMap<>();

    private @Nullable Backend backend;
    private boolean extended;

    BackendTap(PostgresClock clock) {
        this.clock = clock;
    }

    /** A lane writes whole frames, one or several at a time. */
    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        if (message instanceof ByteBuf bytes && bytes.isReadable()) {
            ByteBuf rest = bytes.slice();
            Backend known = backend;
            if (known == null) {
                known = clock.connected(Frames.parameters(rest.readSlice(rest.getInt(0))));
                backend = known;
            }
            while (rest.isReadable()) {
                sent(known, rest.readSlice((int) Frames.typedLength(rest)));
            }
        }
        var unused = context.write(message, promise);
    }

    private void sent(Backend to, ByteBuf frame) {
        char type = Frames.type(frame);
        ByteBuf body = Frames.body(frame);
        switch (type) {
            case 'Q' -> to.change(clock.read(Frames.readText(body)));
            case 'P' -> prepare(Frames.readText(body), Frames.readText(body));
            case 'B' -> bind(to, body);
            default -> {}
        }
        if ("QSFPBEDC".indexOf(type) >= 0) {
            extended = type != 'Q';
            to.requested(type == 'Q' || type == 'S' || type == 'F');
        }
    }

    private void prepare(String name, String sql) {
        Prepared statement =
                new Prepared(clock.read(sql), sql.toLowerCase(Locale.ROOT).contains("set_config"));
        if (statement.setsConfig || !statement.changes.isEmpty()) {
            prepared.put(name, statement);
        } else {
            prepared.remove(name);
        }
    }

    private void bind(Backend to, ByteBuf bind) {
        Frames.readText(bind);
        Prepared statement = prepared.get(Frames.readText(bind));
        if (statement != null) {
            to.change(statement.changes);
            to.change(statement.setsConfig ? TimeoutChange.namedIn(bind.toString(ISO_8859_1)) : List.of());
        }
        if (ByteBufUtil.indexOf(NOW, bind) >= 0) {
            clock.keepRealTime("got the parameter 'now', which may stand for a time");
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf frame = (ByteBuf) message;
        Timeout cause = backend == null ? null : received(backend, frame);
        if (cause == null) {
            context.fireChannelRead(frame);
        } else {
            frame.release();
            context.fireChannelRead(Frames.error(cause.severity, cause.sqlState, cause.message));
        }
    }

    /** Returns the timeout whose error must take this frame's place. */
    private @Nullable Timeout received(Backend from, ByteBuf frame) {
        try {
            switch (Frames.type(frame)) {
                case 'K' -> from.identify(Frames.body(frame).readInt());
                case 'C' -> from.completed(Frames.readText(Frames.body(frame)));
                case 'Z' -> from.ready(Frames.body(frame).readByte() != 'I');
                case 'G' -> from.copiesIn(extended);
                case 'W' -> from.leave();
                case 'E' -> {
                    return from.failed(Frames.sqlState(frame));
                }
                default -> {}
            }
        } catch (IndexOutOfBoundsException | CorruptedFrameException malformed) {
            // The session reads the frame next, and reports it.
        }
        return null;
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        if (backend != null) {
            backend.closed();
        }
        context.fireChannelInactive();
    }
}
