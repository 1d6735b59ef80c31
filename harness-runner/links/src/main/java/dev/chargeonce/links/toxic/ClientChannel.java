package dev.chargeonce.links.toxic;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.nio.channels.SocketChannel;

/** A client's socket, with the switches that toxics need. They leave autoRead to the relay. */
public final class ClientChannel extends NioSocketChannel {
    private static final int TOXICS_WRITABILITY_INDEX = 1;

    private boolean readingPaused;

    public ClientChannel(Channel listener, SocketChannel socket) {
        super(listener, socket);
    }

    /** The socket is read only while this and autoRead both allow it. */
    void pauseReading(boolean paused) {
        readingPaused = paused;
        if (!isActive()) {
            return;
        }
        if (paused) {
            clearReadPending();
        } else if (config().isAutoRead()) {
            read();
        }
    }

    /** Makes the channel unwritable, as a full socket would. */
    void pauseWriting(boolean paused) {
        ChannelOutboundBuffer buffer = unsafe().outboundBuffer();
        if (buffer != null) {
            buffer.setUserDefinedWritability(TOXICS_WRITABILITY_INDEX, !paused);
        }
    }

    /** Closes with RST rather than FIN, and past the toxics. */
    void reset() {
        if (isOpen()) {
            config().setSoLinger(0);
            unsafe().close(newPromise());
        }
    }

    @Override
    protected void doBeginRead() throws Exception {
        if (!readingPaused) {
            super.doBeginRead();
        }
    }

    @Override
    protected int doReadBytes(ByteBuf into) throws Exception {
        return readingPaused ? 0 : super.doReadBytes(into);
    }
}
