package dev.chargeonce.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

/** However a stream is split, each side gets the bytes that the other sent; and no bytes at all can break the wire. */
class TransparencyTest {
    private static final class Connection {
        final EmbeddedChannel client = new EmbeddedChannel();
        final EmbeddedChannel server = new EmbeddedChannel();
        final Spy spy = new Spy();

        Connection(Conversation conversation) {
            conversation.joiner().join(client, server, spy);
        }

        void close() {
            client.finishAndReleaseAll();
            server.finishAndReleaseAll();
        }
    }

    private static byte[] relay(byte[] bytes, EmbeddedChannel from, EmbeddedChannel to, Random splits) {
        int longestPart = splits.nextBoolean() ? 40 : bytes.length;
        for (int at = 0; at < bytes.length && from.isActive(); ) {
            int length = 1 + splits.nextInt(Math.min(longestPart, bytes.length - at));
            from.writeInbound(Unpooled.copiedBuffer(bytes, at, length));
            at += length;
        }
        ByteArrayOutputStream arrived = new ByteArrayOutputStream();
        for (ByteBuf part = to.readOutbound(); part != null; part = to.readOutbound()) {
            arrived.writeBytes(ByteBufUtil.getBytes(part));
            part.release();
        }
        return arrived.toByteArray();
    }

    @Property(seed = "1", tries = 500)
    void aConversationPassesUnchangedAndItsStepsAreSeen(
            @ForAll Conversation.Protocol protocol, @ForAll int length, @ForAll Random random) {
        byte[] content = new byte[Math.floorMod(length, 3_000)];
        random.nextBytes(content);
        Conversation talk = protocol.carrying(content);
        Connection wire = new Connection(talk);

        assertThat(relay(talk.requests(), wire.client, wire.server, random)).isEqualTo(talk.requests());
        assertThat(relay(talk.replies(), wire.server, wire.client, random)).isEqualTo(talk.replies());
        assertThat(wire.spy.seen).extracting(Spy.Seen::result).isEqualTo(talk.steps());
        assertThat(wire.spy.unreadable).isEmpty();
        wire.close();
    }

    @Property(seed = "1", tries = 5_000)
    void damagedBytesPassUnchangedOrEndTheConnectionWithAReport(
            @ForAll Conversation.Protocol protocol,
            @ForAll @Size(max = 20) byte[] content,
            @ForAll boolean ofClient,
            @ForAll Random random) {
        Conversation talk = protocol.carrying(content);
        byte[] damaged = ofClient ? talk.requests() : talk.replies();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            damaged[random.nextInt(damaged.length)] =
                    (byte) (random.nextBoolean() ? random.nextInt() : random.nextInt(3) - 1);
        }
        Connection wire = new Connection(talk);

        byte[] requests = relay(talk.requests(), wire.client, wire.server, random);
        byte[] replies = relay(talk.replies(), wire.server, wire.client, random);

        // A damaged length may leave the wire waiting for the rest, as it would the server.
        assertThat(requests).isEqualTo(ofClient ? Arrays.copyOf(damaged, requests.length) : talk.requests());
        assertThat(replies).isEqualTo(Arrays.copyOf(talk.replies(), replies.length));
        assertThat(wire.client.isActive()).isEqualTo(wire.server.isActive()).isEqualTo(wire.spy.unreadable.isEmpty());
        wire.close();
    }
}
