package dev.chargeonce.mysql.wire;

import dev.chargeonce.mysql.clock.TimeUse;
import dev.chargeonce.mysql.dialect.ParsedStatement;
import dev.chargeonce.wire.ByteIds;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A statement that the server has prepared. It keeps the types of parameters and columns, which are sent only once. */
final class Prepared {
    private static final int HAS_PARAMETER_COUNT = 0x08;
    private static final int BULK_HAS_TYPES = 0x80;
    private static final int MOST_LONG_DATA_BYTES = 1 << 20;

    final List<ParsedStatement> statements;

    /** Its names keep meaning what they meant when it was prepared. */
    final String database;

    int id;
    int parameterCount;
    TimeUse timeUse = TimeUse.NONE;
    byte[] columnTypes = {};

    private final Map<Integer, ByteArrayOutputStream> longData = new HashMap<>();
    private byte[] parameterTypes = {};
    private byte[] typesAsSent = {};
    private boolean serverLacksTypes;
    private boolean hadLongData;

    /** Where the last execution said that its types are as before, or 0 if it did not. */
    private int omittedTypesAt;

    Prepared(List<ParsedStatement> statements, String database) {
        this.statements = statements;
        this.database = database;
    }

    /** Moves on to the text of a query. Its attributes are for tracing, and never reach a table. */
    static void skipAttributes(ByteBuf query) {
        int count = Packets.readLength(query);
        Packets.readNumber(query);
        new Prepared(List.of(), "").readParameters(query, count, true, new HashSet<>());
    }

    void addLongData(ByteBuf request) {
        ByteArrayOutputStream value =
                longData.computeIfAbsent(request.readUnsignedShortLE(), any -> new ByteArrayOutputStream());
        int length = Math.min(request.readableBytes(), MOST_LONG_DATA_BYTES - value.size());
        value.writeBytes(ByteBufUtil.getBytes(request, request.readerIndex(), length));
    }

    void reset() {
        longData.clear();
    }

    /** Returns the ids in the parameters of a COM_STMT_EXECUTE. */
    Set<String> execute(ByteBuf request, boolean withAttributes) {
        Set<String> ids = new LinkedHashSet<>();
        boolean counted = (request.readByte() & HAS_PARAMETER_COUNT) != 0 || parameterCount > 0;
        request.skipBytes(Integer.BYTES);
        long count = withAttributes && counted ? Packets.readNumber(request) : parameterCount;
        readParameters(request, Math.toIntExact(count), withAttributes, ids);
        longData.values()
                .forEach(value -> ByteIds.collect(Unpooled.wrappedBuffer(value.toByteArray()), 0, value.size(), ids));
        hadLongData = !longData.isEmpty();
        reset();
        return ids;
    }

    /** Returns the ids in the rows of MariaDB's COM_STMT_BULK_EXECUTE. */
    Set<String> executeBulk(ByteBuf request) {
        Set<String> ids = new LinkedHashSet<>();
        omittedTypesAt = 0;
        if ((request.readUnsignedShortLE() & BULK_HAS_TYPES) != 0) {
            readTypes(request, parameterCount, false);
        }
        while (request.isReadable() && parameterTypes.length > 0) {
            for (byte type : parameterTypes) {
                // Any other byte stands for a null or a default.
                if (request.readByte() == 0) {
                    Values.readBinary(request, type, ids);
                }
            }
        }
        return ids;
    }

    private void readParameters(ByteBuf request, int count, boolean named, Set<String> ids) {
        omittedTypesAt = 0;
        if (count == 0) {
            return;
        }
        ByteBuf nulls = request.readSlice((count + 7) / 8);
        if (request.readBoolean()) {
            readTypes(request, count, named);
        } else {
            omittedTypesAt = request.readerIndex() - 1;
        }
        for (int index = 0; index < Math.min(count, parameterTypes.length); index++) {
            if (!Values.isSet(nulls, index) && !longData.containsKey(index)) {
                Values.readBinary(request, parameterTypes[index], ids);
            }
        }
    }

    private void readTypes(ByteBuf request, int count, boolean named) {
        int from = request.readerIndex();
        parameterTypes = new byte[count];
        for (int index = 0; index < count; index++) {
            parameterTypes[index] = request.readByte();
            request.skipBytes(1).skipBytes(named ? Packets.readLength(request) : 0);
        }
        typesAsSent = ByteBufUtil.getBytes(request, from, request.readerIndex() - from);
    }

    /** The server never saw the last execution. Returns whether it still holds the long data that was sent for it. */
    boolean refused() {
        serverLacksTypes = true;
        return hadLongData;
    }

    /** The execution to send in place of this one, if it relies on types that came with a refused one. */
    @Nullable
    ByteBuf withMissedTypes(ByteBuf frame) {
        boolean missed = serverLacksTypes && omittedTypesAt > 0;
        serverLacksTypes = false;
        if (!missed) {
            return null;
        }
        ByteBuf request = Packets.payload(frame);
        ByteBuf typed = Unpooled.buffer().writeBytes(request, omittedTypesAt).writeBoolean(true);
        return Packets.frame(0, typed.writeBytes(typesAsSent).writeBytes(request.skipBytes(1)));
    }
}
