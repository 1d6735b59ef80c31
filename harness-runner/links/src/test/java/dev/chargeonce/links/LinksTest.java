package dev.chargeonce.links;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.chargeonce.links.Server.Connection;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinksTest {
    private static final int MEGABYTE = 1 << 20;

    @AutoClose
    private final Server server = new Server();

    @AutoClose
    private final Links links = Links.embedded(Server.LOOPBACK);

    @Test
    void aClientWaitsForAServerThatIsStillStarting() throws IOException {
        var address = new CompletableFuture<InetSocketAddress>();
        Peer client = server.client(links.open("db", () -> address, Relay.PLAIN).address());
        client.send("early");
        client.expectSilence();
        address.complete(server.address());
        server.accept().expect("early");
    }

    @Test
    void aClientIsClosedWhenThereIsNoServer() throws IOException {
        Link failed = links.open("failed", () -> CompletableFuture.failedFuture(new IOException("down")), Relay.PLAIN);
        server.client(failed.address()).expectClosed();

        Link stopped = links.open("stopped", server.upstream(), Relay.PLAIN);
        links.faults().cut("stopped");
        server.client(links.open("refused", Upstream.at(stopped.address()), Relay.PLAIN)
                        .address())
                .expectClosed();
    }

    @Test
    void aRelayThatThrowsLeavesNothingOpen() throws IOException {
        Connection connection = server.connect(links.open("db", server.upstream(), (client, upstream) -> {
                    throw new IllegalStateException("thrown by the test");
                })
                .address());
        connection.client().expectClosed();
        connection.server().expectClosed();
    }

    @Test
    void theRelayGetsQuietChannelsAndCanWriteAfterTheClientHasGone() throws Exception {
        var joined = new CompletableFuture<List<Channel>>();
        Link link =
                links.open("db", server.upstream(), (client, upstream) -> joined.complete(List.of(client, upstream)));
        Connection connection = server.connect(link.address());
        connection.client().send("unread");
        List<Channel> channels = Waiting.resultOf(joined, "Not joined");
        assertThat(channels)
                .allMatch(channel -> channel.isActive()
                        && !channel.config().isAutoRead()
                        && channel.config().getOption(ChannelOption.TCP_NODELAY));

        // Toxics that come and go must not read for a relay that has not asked.
        links.faults().partition("db", Direction.BOTH, true).close();
        assertThat(link.bytesFromClients()).isZero();

        links.faults().cut("db");
        connection.client().expectClosed();
        channels.get(1)
                .writeAndFlush(Unpooled.copiedBuffer("late", StandardCharsets.UTF_8))
                .sync();
        connection.server().expect("late");
    }

    @Test
    void aPrivateLinkIsOutOfTheReachOfFaults() throws Exception {
        server.connect(links.openPrivate("own", server.upstream(), Relay.PLAIN).address())
                .expectWorking();
        assertThat(new Api(links.controlUrl()).get("/proxies")).isEmpty();
        assertThatThrownBy(() -> links.faults().cut("own")).isInstanceOf(LinkException.class);
    }

    @Test
    void namesAreUniqueAndSafeInAUrl() {
        links.open("db", server.upstream(), Relay.PLAIN);
        assertThatThrownBy(() -> links.open("db", server.upstream(), Relay.PLAIN))
                .hasMessageContaining("already");
        assertThatThrownBy(() -> links.open("a/b", server.upstream(), Relay.PLAIN))
                .hasMessageContaining("'a/b'");
    }

    @ParameterizedTest
    @CsvSource({"UPSTREAM, false", "UPSTREAM, true", "DOWNSTREAM, false", "DOWNSTREAM, true"})
    void aSenderIsStoppedByASlowReaderOrByAHold(Direction direction, boolean hold) throws Exception {
        // Far more than the kernel buffers of the four sockets.
        int megabytes = 96;
        Link link = links.open("db", server.upstream(), Relay.PLAIN);
        Connection connection = server.connect(link.address());
        Healing healing = hold ? links.faults().partition("db", direction, true) : () -> {};
        var sending = connection.sender(direction).sendInBackground(Collections.nCopies(megabytes, new byte[MEGABYTE]));

        await().during(Duration.ofMillis(600)).until(() -> !sending.isDone());
        assertThat(link.bytesFromClients()).isLessThan((hold ? 2L : 48L) * MEGABYTE);

        healing.close();
        connection.receiver(direction).socket.getInputStream().skipNBytes((long) megabytes * MEGABYTE);
        assertThat(sending).succeedsWithin(Duration.ofMillis(Peer.PATIENCE_MILLIS));
        connection.expectWorking();
    }
}
