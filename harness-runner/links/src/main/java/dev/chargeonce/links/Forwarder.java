package dev.chargeonce.links;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One half of the plain relay: writes what its own channel reads to the peer. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in a closed channel, which is handled.
final class Forwarder extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(Forwarder.class);

    private final Channel peer;

    private Forwarder(Channel peer) {
        this.peer = peer;
    }

    static void join(Channel client, Channel server) {
        client.pipeline().addLast(new Forwarder(server));
        server.pipeline().addLast(new Forwarder(client));
        client.config().setAutoRead(true);
        server.config().setAutoRead(true);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
        peer.writeAndFlush(bytes, peer.voidPromise());
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        peer.config().setAutoRead(context.channel().isWritable());
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        peer.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("Closing {}", context.channel(), cause);
        context.close();
    }
}
