package dev.chargeonce.mysql.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.CorruptedFrameException;

/** The first bytes of requests, and the requests that the wire sends for itself. */
final class Requests {
    static final int QUIT = 0x01;
    static final int INIT_DB = 0x02;
    static final int QUERY = 0x03;
    static final int FIELD_LIST = 0x04;
    static final int REFRESH = 0x07;
    static final int SHUTDOWN = 0x08;
    static final int STATISTICS = 0x09;
    static final int PROCESS_INFO = 0x0A;
    static final int PROCESS_KILL = 0x0C;
    static final int DEBUG = 0x0D;
    static final int PING = 0x0E;
    static final int CHANGE_USER = 0x11;
    static final int BINLOG_DUMP = 0x12;
    static final int REGISTER_REPLICA = 0x15;
    static final int PREPARE = 0x16;
    static final int EXECUTE = 0x17;
    static final int LONG_DATA = 0x18;
    static final int CLOSE_STATEMENT = 0x19;
    static final int RESET_STATEMENT = 0x1A;
    static final int SET_OPTION = 0x1B;
    static final int FETCH = 0x1C;
    static final int BINLOG_DUMP_GTID = 0x1E;
    static final int RESET_CONNECTION = 0x1F;
    static final int BULK_EXECUTE = 0xFA;

    private Requests() {}

    /** The shape of the reply to a request that changes nothing which the wire keeps track of. */
    static ReplyReader.Shape replyTo(int request) {
        return switch (request) {
            case PING, REFRESH, SHUTDOWN, PROCESS_INFO, PROCESS_KILL, DEBUG, REGISTER_REPLICA, SET_OPTION ->
                ReplyReader.Shape.RESULTS;
            case STATISTICS -> ReplyReader.Shape.TEXT;
            case FIELD_LIST -> ReplyReader.Shape.FIELDS;
            case BINLOG_DUMP, BINLOG_DUMP_GTID -> ReplyReader.Shape.STREAM;
            default -> throw new CorruptedFrameException("a request has the unknown command " + request);
        };
    }

    static ByteBuf query(String sql, Handshake handshake) {
        return query(sql.getBytes(UTF_8), handshake);
    }

    static ByteBuf query(byte[] sql, Handshake handshake) {
        ByteBuf payload = Unpooled.buffer().writeByte(QUERY);
        if (handshake.has(Handshake.QUERY_ATTRIBUTES)) {
            // No attributes, in one set.
            payload.writeByte(0).writeByte(1);
        }
        return Packets.frame(0, payload.writeBytes(sql));
    }

    /** The text of a query, with each byte as one character. */
    static String textOf(ByteBuf query, Handshake handshake) {
        ByteBuf payload = Packets.payload(query).skipBytes(1);
        if (handshake.has(Handshake.QUERY_ATTRIBUTES)) {
            Prepared.skipAttributes(payload);
        }
        return payload.toString(ISO_8859_1);
    }

    static ByteBuf ping() {
        return Packets.frame(0, Unpooled.buffer().writeByte(PING));
    }

    static ByteBuf resetStatement(int id) {
        return Packets.frame(0, Unpooled.buffer().writeByte(RESET_STATEMENT).writeIntLE(id));
    }
}
