package dev.chargeonce.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.chargeonce.history.Ids;
import io.netty.buffer.ByteBuf;
import java.util.Set;
import java.util.UUID;

/** Finds ids in a parameter, column, key or body, whether it is text or a UUID's 16 bytes. */
public final class ByteIds {
    private static final int UUID_BYTES = 16;
    private static final int SHORTEST_ID_BYTES = 12;

    private ByteIds() {}

    public static void collect(ByteBuf bytes, int from, int length, Set<String> ids) {
        if (length == UUID_BYTES && hasUuidMarks(bytes, from)) {
            ids.add(new UUID(bytes.getLong(from), bytes.getLong(from + Long.BYTES)).toString());
        } else if (length >= SHORTEST_ID_BYTES) {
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
