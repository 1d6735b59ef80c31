package dev.chargeonce.wire;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.CorruptedFrameException;
import java.util.List;
import java.util.function.ToLongFunction;

/** Cuts a stream into whole frames, unchanged. The protocol says how long the next one is, or 0 if it cannot tell yet. */
public final class LengthFramer extends ByteToMessageDecoder {
    private final ToLongFunction<ByteBuf> nextLength;
    private long length;

    public LengthFramer(ToLongFunction<ByteBuf> nextLength) {
        this.nextLength = nextLength;
    }

    /** Checks a length field, which counts {@code uncounted} bytes fewer than the frame has. */
    public static long declared(int field, int least, int most, int uncounted) {
        if (field < least || field > most) {
            throw new CorruptedFrameException("a frame claims " + Integer.toUnsignedString(field)
                    + " bytes; the limit is " + most + ", and TLS cannot be read");
        }
        return (long) field + uncounted;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf bytes, List<Object> frames) {
        if (length == 0) {
            length = nextLength.applyAsLong(bytes);
        }
        if (length > 0 && bytes.readableBytes() >= length) {
            frames.add(bytes.readRetainedSlice((int) length));
            length = 0;
        }
    }
}
