package dev.chargeonce.postgres.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chargeonce.history.Ids;
import dev.chargeonce.wire.ByteIds;
import dev.chargeonce.wire.LengthFramer;
import dev.chargeonce.wire.Session;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.CorruptedFrameException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The few PostgreSQL messages that the wire reads or makes. A frame is a type byte, a length and a body. */
final class Frames {
    static final int HEADER_BYTES = 5;
    static final int LARGEST_STARTUP_BYTES = 10_000;

    private static final int SMALLEST_ARRAY_BYTES = 24;
    private static final int MOST_DIMENSIONS = 6;

    /** The server's own words, as some clients look for them. */
    private static final Map<String, String> WORDING = Map.of(
            "40001", "could not serialize access due to concurrent update",
            "40P01", "deadlock detected",
            "25006", "cannot execute this statement in a read-only transaction",
            "53100", "could not extend file: No space left on device",
            "55P03", "canceling statement due to lock timeout",
            "57014", "canceling statement due to statement timeout");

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
                if (!readArray(body.slice(from, length), ids)) {
                    ByteIds.collect(body, from, length, ids);
                }
            }
        }
    }

    /** A binary array is its dimensions, a flag, a type, two numbers for each dimension, and then counted values. */
    private static boolean readArray(ByteBuf value, Set<String> ids) {
        int dimensions = value.readableBytes() < SMALLEST_ARRAY_BYTES ? 0 : value.getInt(0);
        if (dimensions < 1 || dimensions > MOST_DIMENSIONS || value.getInt(Integer.BYTES) >>> 1 != 0) {
            return false;
        }
        int at = Integer.BYTES * (3 + 2 * dimensions);
        while (at + Integer.BYTES <= value.readableBytes()) {
            int length = Math.max(0, value.getInt(at));
            at += Integer.BYTES;
            if (length > value.readableBytes() - at) {
                return false;
            }
            ByteIds.collect(value, at, length, ids);
            at += length;
        }
        return at == value.readableBytes();
    }

    /** COPY's data is cut anywhere, so a binary number or UUID is known only by the count that stands before it. */
    static void readCopyData(ByteBuf data, Set<String> ids) {
        int end = data.readableBytes();
        Ids.collect(data.toString(ISO_8859_1), ids);
        for (int at = 0; at + Integer.BYTES < end; at++) {
            int length = data.getInt(at);
            if ((length == 4 || length == 8 || length == 16) && at + Integer.BYTES + length <= end) {
                ByteIds.collect(data, at + Integer.BYTES, length, ids);
            }
        }
    }

    /** The database that a start-up packet asks for, which is the user's name unless it names one. */
    static String database(ByteBuf startup) {
        Map<String, String> settings = parameters(startup);
        return settings.getOrDefault("database", settings.getOrDefault("user", ""));
    }

    static Map<String, String> parameters(ByteBuf startup) {
        String[] words = startup.toString(
                        startup.readerIndex() + 2 * Integer.BYTES, startup.readableBytes() - 2 * Integer.BYTES, UTF_8)
                .split("\0", -1);
        Map<String, String> settings = new HashMap<>();
        for (int index = 0; index + 1 < words.length; index += 2) {
            settings.put(words[index], words[index + 1]);
        }
        return settings;
    }

    static String sqlState(ByteBuf error) {
        ByteBuf fields = body(error);
        while (fields.isReadable()) {
            String field = readText(fields);
            if (field.startsWith("C")) {
                return field.substring(1);
            }
        }
        return "";
    }

    /**
     * A copy of a Query or Parse with its SQL changed, or null if there is no change. Any encoding survives.
     *
     * @param change is given the SQL, and whether the statement has a name
     */
    static @Nullable ByteBuf withSql(ByteBuf frame, BiFunction<String, Boolean, String> change) {
        char type = type(frame);
        if (type != 'Q' && type != 'P') {
            return null;
        }
        ByteBuf body = body(frame);
        int from = type == 'P' ? body.bytesBefore((byte) 0) + 1 : 0;
        int length = body.bytesBefore(from, body.readableBytes() - from, (byte) 0);
        String sql = body.toString(from, length, ISO_8859_1);
        String changed = change.apply(sql, from > 1);
        if (changed.equals(sql)) {
            return null;
        }
        return Unpooled.buffer()
                .writeByte(type)
                .writeInt(Integer.BYTES + body.readableBytes() - length + changed.length())
                .writeBytes(body, 0, from)
                .writeBytes(changed.getBytes(ISO_8859_1))
                .writeBytes(body, from + length, body.readableBytes() - from - length);
    }

    static ByteBuf query(String sql) {
        return frame('Q', sql + "\0");
    }

    static ByteBuf execute(String portal) {
        return frame('E', portal + "\0\0\0\0\0");
    }

    static ByteBuf flush() {
        return frame('H', "");
    }

    static ByteBuf error(String sqlState) {
        return error("ERROR", sqlState, WORDING.getOrDefault(sqlState, "rejected by an injected fault"));
    }

    static ByteBuf error(String severity, String sqlState, String message) {
        return frame('E', "S" + severity + "\0V" + severity + "\0C" + sqlState + "\0M" + message + "\0\0");
    }

    private static ByteBuf frame(char type, String body) {
        byte[] bytes = body.getBytes(UTF_8);
        return Unpooled.buffer()
                .writeByte(type)
                .writeInt(Integer.BYTES + bytes.length)
                .writeBytes(bytes);
    }
}
