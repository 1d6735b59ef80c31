package dev.chargeonce.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.chargeonce.history.Ids;
import io.netty.buffer.ByteBuf;
import java.util.Set;
import java.util.UUID;

/** Finds ids in a parameter, column, key or body, whether it is text, a binary integer or a UUID's 16 bytes. */
public final class ByteIds {
    private static final int UUID_BYTES = 16;

    private ByteIds() {}

    public static void collect(ByteBuf bytes, int from, int length, Set<String> ids) {
        if (length == UUID_BYTES && hasUuidMarks(bytes, from)) {
            ids.add(new UUID(bytes.getLong(from), bytes.getLong(from + Long.BYTES)).toString());
        } else if (length == Integer.BYTES || length == Long.BYTES) {
            long number = length == Long.BYTES ? bytes.getLong(from) : bytes.getInt(from);
            if (Ids.isSerial(number)) {
                ids.add(Long.toString(number));
            }
        } else if (length >= Ids.SERIAL_DIGITS) {
            // Ids are ASCII, and Latin-1 reads that right in any encoding or binary format that contains it.
            Ids.collect(bytes.toString(from, length, ISO_8859_1), ids);
        }
    }

    /** The version and variant bits. No ASCII text has the latter. */
    private static boolean hasUuidMarks(ByteBuf bytes, int from) {
        int version = bytes.getUnsignedByte(from + 6) >> 4;
        return version >= 1 && version <= 8 && (bytes.getUnsignedByte(from + 8) & 0xC0) == 0x80;
    }
}
