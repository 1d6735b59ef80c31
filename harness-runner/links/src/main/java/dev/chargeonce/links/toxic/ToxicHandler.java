package dev.chargeonce.links.toxic;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.ChannelInputShutdownReadComplete;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The head of a client's pipeline. It sends each direction through its toxics, or straight on if there are none. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in a closed channel, which is handled.
public final class ToxicHandler extends ChannelDuplexHandler {
    private final ClientChannel client;
    private final AtomicLong bytesFromClients;
    private final Chain fromClient;
    private final Chain toClient;
    private @Nullable ChannelHandlerContext ownContext;
    // Either of these leaves the socket open only until the last bytes for the client have gone.
    private boolean closedByRelay;
    private boolean outputEnded;

    public ToxicHandler(ClientChannel client, RandomGenerator random, ToxicClock clock, AtomicLong bytesFromClients) {
        this.client = client;
        this.bytesFromClients = bytesFromClients;
        this.fromClient = new Chain(client, random, clock, new ToRelay());
        this.toClient = new Chain(client, random, clock, new ToSocket());
        // Netty takes a closed channel's pipeline apart, so a client's close must wait behind the bytes that are held.
        client.config().setAllowHalfClosure(true);
    }

    /** Makes these the connection's toxics. Call it on the event loop. */
    public void apply(List<ToxicSpec> toxics) {
        fromClient.apply(toxics.stream().filter(ToxicSpec::upstream).toList());
        toClient.apply(toxics.stream().filter(toxic -> !toxic.upstream()).toList());
    }

    /** Closes the client now, whatever the toxics hold. */
    public void abort() {
        context().close();
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        ownContext = context;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        var bytes = (ByteBuf) message;
        bytesFromClients.addAndGet(bytes.readableBytes());
        if (closedByRelay) {
            bytes.release();
        } else if (fromClient.isEmpty()) {
            context.fireChannelRead(bytes);
        } else {
            fromClient.accept(take(bytes));
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent) {
            fromClient.end();
        } else if (!(event instanceof ChannelInputShutdownReadComplete)) {
            context.fireUserEventTriggered(event);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // The end of input follows a failed read, and must not overtake what the client sent before it died.
        if (fromClient.isEmpty() || !(cause instanceof IOException)) {
            context.fireExceptionCaught(cause);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        fromClient.stop();
        toClient.stop();
        context.fireChannelInactive();
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        if (!client.isActive() || (toClient.isEmpty() && !outputEnded)) {
            context.write(message, promise);
            return;
        }
        ByteBuffer bytes = take((ByteBuf) message);
        if (bytes.hasRemaining()) {
            toClient.accept(bytes);
        }
        // To the relay the toxics are the network: a write is done once they have it.
        promise.trySuccess();
    }

    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
        if (!client.isActive() || (toClient.isEmpty() && !outputEnded)) {
            context.close(promise);
            return;
        }
        closedByRelay = true;
        client.closeFuture().addListener(closed -> promise.trySuccess());
        fromClient.stop();
        fromClient.updatePressure();
        toClient.end();
    }

    private ChannelHandlerContext context() {
        return Objects.requireNonNull(ownContext, "The handler is in no pipeline");
    }

    // A copy, so that a few held bytes do not pin a large pooled buffer.
    private static ByteBuffer take(ByteBuf bytes) {
        ByteBuffer copy = ByteBuffer.wrap(ByteBufUtil.getBytes(bytes));
        bytes.release();
        return copy;
    }

    private final class ToRelay implements Outlet {
        @Override
        public void accept(ByteBuffer bytes) {
            if (client.isActive()) {
                context().fireChannelRead(Unpooled.wrappedBuffer(bytes)).fireChannelReadComplete();
            }
        }

        @Override
        public void end() {
            abort();
        }

        @Override
        public void setFull(boolean full) {
            client.pauseReading(full);
        }
    }

    private final class ToSocket implements Outlet {
        @Override
        public void accept(ByteBuffer bytes) {
            if (!outputEnded) {
                context().writeAndFlush(Unpooled.wrappedBuffer(bytes));
            }
        }

        @Override
        public void end() {
            outputEnded = true;
            context().writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(flushed -> abort());
        }

        @Override
        public void setFull(boolean full) {
            client.pauseWriting(full);
        }
    }
}
