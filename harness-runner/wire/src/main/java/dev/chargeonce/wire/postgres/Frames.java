package dev.chargeonce.wire.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chargeonce.wire.ByteIds;
import dev.chargeonce.wire.LengthFramer;
import dev.chargeonce.wire.Session;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.CorruptedFrameException;
import java.util.Set;

/** The few PostgreSQL messages that the wire reads or makes. A frame is a type byte, a length and a body. */
final class Frames {
    static final int HEADER_BYTES = 5;
    static final int LARGEST_STARTUP_BYTES = 10_000;

    private Frames() {}

    static long typedLength(ByteBuf bytes) {
        return bytes.readableBytes() < HEADER_BYTES
                ? 0
                : LengthFramer.declared(
                        bytes.getInt(bytes.readerIndex() + 1), Integer.BYTES, Session.LARGEST_FRAME_BYTES, 1);
    }

    static long startupLength(ByteBuf bytes) {
        return bytes.readableBytes() < Integer.BYTES
                ? 0
                : LengthFramer.declared(bytes.getInt(bytes.readerIndex()), 2 * Integer.BYTES, LARGEST_STARTUP_BYTES, 0);
    }

    static boolean asksForEncryption(ByteBuf startup) {
        int code = startup.getInt(startup.readerIndex() + Integer.BYTES);
        return code == 80_877_103 || code == 80_877_104;
    }

    static char type(ByteBuf frame) {
        return (char) frame.getByte(frame.readerIndex());
    }

    /** A view for reading, which leaves the frame as it is for forwarding. */
    static ByteBuf body(ByteBuf frame) {
        return frame.slice(frame.readerIndex() + HEADER_BYTES, frame.readableBytes() - HEADER_BYTES);
    }

    static String readText(ByteBuf body) {
        // Most are the empty names of the unnamed portal and statement.
        int length = body.isReadable() && body.getByte(body.readerIndex()) == 0 ? 0 : body.bytesBefore((byte) 0);
        if (length < 0) {
            throw new CorruptedFrameException("a text has no end");
        }
        String text = length == 0 ? "" : body.toString(body.readerIndex(), length, UTF_8);
        body.skipBytes(length + 1);
        return text;
    }

    /** Reads a count and that many values, as in a Bind's parameters and a DataRow's columns. */
    static void readValues(ByteBuf body, Set<String> ids) {
        for (int left = body.readUnsignedShort(); left > 0; left--) {
            int length = body.readInt();
            if (length > 0) {
                int from = body.readerIndex();
                body.skipBytes(length);
                ByteIds.collect(body, from, length, ids);
            }
        }
    }

    static ByteBuf rollback() {
        return frame('Q', "ROLLBACK\0");
    }

    static ByteBuf error(String sqlState) {
        return frame('E', "SERROR\0VERROR\0C" + sqlState + "\0Mthe commit was rejected by an injected fault\0\0");
    }

    private static ByteBuf frame(char type, String body) {
        byte[] bytes = body.getBytes(UTF_8);
        return Unpooled.buffer()
                .writeByte(type)
                .writeInt(Integer.BYTES + bytes.length)
                .writeBytes(bytes);
    }
}
