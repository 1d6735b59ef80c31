package dev.chargeonce.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.chargeonce.history.StepResult;
import dev.chargeonce.wire.http.HttpSession;
import dev.chargeonce.wire.http.HttpSessionTest;
import dev.chargeonce.wire.kafka.Cluster;
import dev.chargeonce.wire.kafka.KafkaLink;
import dev.chargeonce.wire.kafka.Members;
import dev.chargeonce.wire.postgres.KnownDatabases;
import dev.chargeonce.wire.postgres.PostgresSession;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.requests.RequestUtils;
import org.apache.kafka.common.requests.ResponseHeader;

/** All that a client says in one protocol, all that the server answers, and how its steps end. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Conversation(Joiner joiner, byte[] requests, byte[] replies, List<StepResult> steps) {
    interface Joiner {
        void join(Channel client, Channel server, Interceptor interceptor);
    }

    enum Protocol {
        HTTP,
        CHUNKED_HTTP,
        POSTGRES,
        KAFKA,
        COMPRESSED_KAFKA;

        Conversation carrying(byte[] content) {
            String text = new String(content, ISO_8859_1);
            return switch (this) {
                case HTTP -> http("content-length: " + text.length() + "\r\n\r\n" + text);
                case CHUNKED_HTTP ->
                    http("Transfer-Encoding: chunked\r\n\r\n" + Integer.toHexString(text.length() + 1) + ";x=y\r\n"
                            + text + "!\r\n0\r\n\r\n");
                case POSTGRES -> postgres(text);
                case KAFKA -> kafka(MemoryRecords.withRecords(Compression.NONE, new SimpleRecord(1, content)));
                case COMPRESSED_KAFKA ->
                    kafka(MemoryRecords.withRecords(Compression.gzip().build(), new SimpleRecord(1, content)));
            };
        }
    }

    private static Conversation http(String body) {
        String rest = "oDd-cAse:   spaced \r\n" + body;
        return new Conversation(
                (client, server, spy) -> HttpSession.join(client, server, HttpSessionTest.POSTS, spy),
                ("POST /a HTTP/1.1\r\n" + rest + "HEAD /b HTTP/1.1\r\n\r\nPOST /c HTTP/1.1\r\n" + rest)
                        .getBytes(ISO_8859_1),
                ("HTTP/1.1 200 Fine\r\n" + rest + "HTTP/1.1 200 \r\nContent-Length: 9\r\n\r\nHTTP/1.1 402 No\r\n"
                                + rest)
                        .getBytes(ISO_8859_1),
                List.of(StepResult.DONE, StepResult.FAILED));
    }

    private static Conversation postgres(String value) {
        String values = "\0\1" + int32(value.length()) + value;
        String requests = int32(9) + int32(196_608) + "\0"
                + frames(
                        "Ps\0insert into t values ($1)\0\0\0",
                        "B\0s\0\0\0" + values + "\0\0",
                        "E\0" + int32(0),
                        "S",
                        "Qbegin; delete from t; commit\0",
                        "CSs\0");
        String replies = frames(
                "R" + int32(0),
                "K" + int32(7) + int32(8),
                "ZI",
                "1",
                "2",
                "D" + values,
                "CINSERT 0 1\0",
                "ZI",
                "CBEGIN\0",
                "CDELETE 1\0",
                "CCOMMIT\0",
                "ZI",
                "3");
        return new Conversation(
                (client, server, spy) -> PostgresSession.join(client, server, spy, new KnownDatabases()),
                requests.getBytes(ISO_8859_1),
                replies.getBytes(ISO_8859_1),
                List.of(StepResult.DONE, StepResult.DONE));
    }

    private static String frames(String... typesAndBodies) {
        return Stream.of(typesAndBodies)
                .map(frame -> frame.charAt(0) + int32(frame.length() + 3) + frame.substring(1))
                .collect(joining());
    }

    private static String int32(int number) {
        return new String(ByteBuffer.allocate(Integer.BYTES).putInt(number).array(), ISO_8859_1);
    }

    private static Conversation kafka(MemoryRecords records) {
        var produce = new ProduceRequestData().setAcks((short) -1);
        produce.topicData()
                .add(new ProduceRequestData.TopicProduceData()
                        .setName("t")
                        .setPartitionData(List.of(new ProduceRequestData.PartitionProduceData().setRecords(records))));
        var fetched = new FetchResponseData()
                .setResponses(List.of(new FetchResponseData.FetchableTopicResponse()
                        .setTopic("t")
                        .setPartitions(List.of(new FetchResponseData.PartitionData().setRecords(records)))));
        return new Conversation(
                (client, server, spy) -> new KafkaLink(
                                new Cluster(),
                                new Members(),
                                () -> InetSocketAddress.createUnresolved("link", 1),
                                spy,
                                true)
                        .join(client, server),
                kafkaFrames(true, produce, new FetchRequestData()),
                kafkaFrames(false, new ProduceResponseData(), fetched),
                List.of(StepResult.DONE, StepResult.DONE));
    }

    private static byte[] kafkaFrames(boolean ofClient, ApiMessage... messages) {
        short version = 12;
        ByteBuf stream = Unpooled.buffer();
        for (ApiMessage message : messages) {
            RequestHeader asked = new RequestHeader(ApiKeys.forId(message.apiKey()), version, "client", 1);
            ResponseHeader answered = asked.toResponseHeader();
            ByteBuffer bytes = ofClient
                    ? RequestUtils.serialize(asked.data(), asked.headerVersion(), message, version)
                    : RequestUtils.serialize(answered.data(), answered.headerVersion(), message, version);
            stream.writeInt(bytes.remaining()).writeBytes(bytes);
        }
        return ByteBufUtil.getBytes(stream);
    }
}
