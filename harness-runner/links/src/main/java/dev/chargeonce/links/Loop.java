package dev.chargeonce.links;

import dev.chargeonce.links.toxic.ClientChannel;
import dev.chargeonce.links.toxic.ToxicClock;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The one thread that moves the bytes of all links, so that relays and toxics need no locks. */
final class Loop implements AutoCloseable {
    private final EventLoopGroup group = new MultiThreadIoEventLoopGroup(
            1, new DefaultThreadFactory("chargeonce-wire", true), NioIoHandler.newFactory());

    private final ToxicClock clock = new ToxicClock();

    ToxicClock clock() {
        return clock;
    }

    /** Accepted channels reach {@code accept} on the loop, with autoRead off. */
    ListenerChannel listen(InetSocketAddress address, Consumer<ClientChannel> accept) {
        ChannelFactory<ListenerChannel> listeners = ListenerChannel::new;
        ChannelFuture bound = new ServerBootstrap()
                .group(group)
                .channelFactory(listeners)
                .childOption(ChannelOption.AUTO_READ, false)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(new ChannelInitializer<ClientChannel>() {
                    @Override
                    protected void initChannel(ClientChannel client) {
                        accept.accept(client);
                    }
                })
                .bind(address);
        Waiting.resultOf(bound, "Cannot listen on " + NetUtil.toSocketAddressString(address));
        return (ListenerChannel) bound.channel();
    }

    ChannelFuture connect(InetSocketAddress address) {
        return new Bootstrap()
                .group(group)
                .channel(NioSocketChannel.class)
                .option(ChannelOption.AUTO_READ, false)
                .option(ChannelOption.TCP_NODELAY, true)
                .handler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel server) {
                        // The pipeline is the relay's to fill.
                    }
                })
                .connect(address);
    }

    /** Runs the change on the loop and waits for it. */
    void run(Runnable change) {
        Waiting.resultOf(group.submit(change), "Cannot change a link");
    }

    /** Closes every listener and connection. */
    @Override
    public void close() {
        Waiting.resultOf(group.shutdownGracefully(0, 5, TimeUnit.SECONDS), "Cannot close the links");
    }
}
