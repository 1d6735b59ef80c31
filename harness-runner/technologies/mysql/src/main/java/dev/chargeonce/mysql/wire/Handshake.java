package dev.chargeonce.mysql.wire;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.CorruptedFrameException;

/** What the two ends of a connection agree on when it opens. MariaDB's own capabilities are the upper 32 bits. */
final class Handshake {
    static final long INTERACTIVE = 1L << 10;
    static final long DEPRECATE_EOF = 1L << 24;
    static final long QUERY_ATTRIBUTES = 1L << 27;
    static final long CACHE_METADATA = 1L << 36;

    private static final int PROTOCOL_VERSION = 10;
    private static final long NOT_MARIADB = 1;
    private static final long WITH_DATABASE = 1L << 3;
    private static final long PROTOCOL_41 = 1L << 9;
    private static final long TLS = 1L << 11;
    private static final long COMPRESSION = 1L << 5 | 1L << 26;
    private static final long OPTIONAL_METADATA = 1L << 25;
    private static final long LONG_AUTHENTICATION = 1L << 21;

    /** Each would hide from the wire what it must read. */
    private static final long WITHHELD = TLS | COMPRESSION | OPTIONAL_METADATA;

    private long capabilities;
    private long connectionId;

    /** Reads the server's greeting, and takes out of it what the client must not be offered. */
    void greet(ByteBuf greeting) {
        int version = greeting.readUnsignedByte();
        if (version != PROTOCOL_VERSION) {
            throw new CorruptedFrameException("the server greets with protocol version " + version);
        }
        Packets.readText(greeting);
        connectionId = greeting.readUnsignedIntLE();
        int lowAt = greeting.skipBytes(9).readerIndex();
        int highAt = lowAt + 5;
        capabilities = greeting.getUnsignedShortLE(lowAt) | (long) greeting.getUnsignedShortLE(highAt) << 16;
        greeting.setShortLE(lowAt, (int) (capabilities & ~WITHHELD));
        greeting.setShortLE(highAt, (int) ((capabilities & ~WITHHELD) >> 16));
        capabilities |= has(NOT_MARIADB) ? 0 : greeting.getUnsignedIntLE(highAt + 9) << 32;
    }

    /** Reads the client's answer, and returns the database that it asks for, or "". */
    String logIn(ByteBuf answer) {
        long asked = answer.readUnsignedIntLE();
        capabilities &= asked | answer.skipBytes(24).readUnsignedIntLE() << 32;
        if ((asked & TLS) != 0 || has(WITHHELD)) {
            throw new CorruptedFrameException(
                    "the client insists on TLS, compression or results without metadata; switch that off in its URL");
        }
        if (!has(PROTOCOL_41)) {
            throw new CorruptedFrameException("the client does not speak protocol 4.1");
        }
        Packets.readText(answer);
        answer.skipBytes(has(LONG_AUTHENTICATION) ? Packets.readLength(answer) : answer.readUnsignedByte());
        return has(WITH_DATABASE) ? Packets.readText(answer) : "";
    }

    /** The database that a COM_CHANGE_USER asks for. */
    static String databaseOfNewUser(ByteBuf request) {
        Packets.readText(request);
        return Packets.readText(request.skipBytes(request.readUnsignedByte()));
    }

    boolean has(long capability) {
        return (capabilities & capability) != 0;
    }

    long connectionId() {
        return connectionId;
    }
}
