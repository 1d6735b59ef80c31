package dev.chargeonce.wire.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.history.StepResult;
import dev.chargeonce.wire.Spy;
import dev.chargeonce.wire.postgres.PostgresSession;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

/** However a stream is split, each side gets the bytes that the other sent; and no bytes at all can break the wire. */
class TransparencyTest {

    private static byte[] relay(byte[] bytes, EmbeddedChannel from, EmbeddedChannel to, Random splits) {
        for (int at = 0; at < bytes.length && from.isActive(); ) {
            int length = 1 + splits.nextInt(Math.min(40, bytes.length - at));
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

    @Property(seed = "1", tries = 200)
    void httpPassesUnchanged(@ForAll @Size(max = 300) byte[] content, @ForAll boolean chunked, @ForAll Random splits) {
        String body = new String(content, ISO_8859_1);
        String rest = "oDd-cAse:   spaced \r\n"
                + (chunked
                        ? "Transfer-Encoding: chunked\r\n\r\n" + Integer.toHexString(body.length() + 1) + ";x=y\r\n"
                                + body + "!\r\n0\r\n\r\n"
                        : "content-length: " + body.length() + "\r\n\r\n" + body);
        EmbeddedChannel client = new EmbeddedChannel();
        EmbeddedChannel server = new EmbeddedChannel();
        Spy spy = new Spy();
        HttpSession.join(client, server, HttpSessionTest.POSTS, spy);
        byte[] requests = ("POST /a HTTP/1.1\r\n" + rest + "HEAD /b HTTP/1.1\r\n\r\nPOST /c HTTP/1.1\r\n" + rest)
                .getBytes(ISO_8859_1);
        byte[] replies = ("HTTP/1.1 200 Fine\r\n" + rest
                        + "HTTP/1.1 200 \r\nContent-Length: 9\r\n\r\nHTTP/1.1 402 No\r\n" + rest)
                .getBytes(ISO_8859_1);

        assertThat(relay(requests, client, server, splits)).isEqualTo(requests);
        assertThat(relay(replies, server, client, splits)).isEqualTo(replies);
        assertThat(spy.seen).extracting(Spy.Seen::result).containsExactly(StepResult.DONE, StepResult.FAILED);
    }

    @Property(seed = "1", tries = 300)
    void postgresFramesPassUnchangedOrAreReported(
            @ForAll @Size(max = 6) List<@Size(max = 30) byte[]> bodies, @ForAll Random random) {
        ByteBuf stream = Unpooled.buffer().writeInt(9).writeInt(196_608).writeByte(0);
        bodies.forEach(body -> stream.writeByte("PBEQSCDHd".charAt(random.nextInt(9)))
                .writeInt(body.length + 5)
                .writeBytes(body)
                .writeByte(0));
        byte[] sent = ByteBufUtil.getBytes(stream);
        EmbeddedChannel client = new EmbeddedChannel();
        EmbeddedChannel server = new EmbeddedChannel();
        Spy spy = new Spy();
        PostgresSession.join(client, server, spy);

        byte[] arrived = relay(sent, client, server, random);

        assertThat(sent).startsWith(arrived);
        assertThat(arrived.length < sent.length)
                .isEqualTo(!spy.unreadable.isEmpty())
                .isEqualTo(!client.isActive());
    }
}
