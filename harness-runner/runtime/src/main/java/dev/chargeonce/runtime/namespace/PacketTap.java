package dev.chargeonce.runtime.namespace;

import com.sun.jna.LastErrorException;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The packets of one namespace that open or refuse a connection. The kernel queues each, however short the attempt. */
final class PacketTap {
    private static final int AF_PACKET = 17;
    private static final int SOCK_DGRAM = 2;
    private static final short ETH_P_ALL = 3;
    private static final int SOL_SOCKET = 1;
    private static final int SO_ATTACH_FILTER = 26;
    private static final int EINTR = 4;
    private static final int KEPT_BYTES = 160;

    /** Classic BPF: the code, the jumps if true and if false, and the operand. It keeps data from filling the queue. */
    private static final int[][] FILTER = {
        {0x30, 0, 0, 0}, // A = the first byte
        {0x45, 3, 0, 0x20}, // IPv6?
        {0x30, 0, 0, 9}, // IPv4: A = the protocol
        {0xb1, 0, 0, 0}, // X = the header's length
        {0x05, 0, 0, 2},
        {0x30, 0, 0, 6}, // IPv6: A = the protocol
        {0x01, 0, 0, 40}, // X = the header's length
        {0x15, 4, 0, Attempt.ICMP},
        {0x15, 3, 0, Attempt.ICMP_V6},
        {0x15, 0, 3, Attempt.TCP},
        {0x50, 0, 0, 13}, // A = TCP's flags
        {0x45, 0, 1, Attempt.SYN | Attempt.RST},
        {0x06, 0, 0, KEPT_BYTES},
        {0x06, 0, 0, 0}
    };

    private final int socket;

    /** Taps the network of the calling thread. */
    PacketTap() {
        boolean swapped = ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);
        socket = Linux.LIBC.socket(AF_PACKET, SOCK_DGRAM, swapped ? Short.reverseBytes(ETH_P_ALL) : ETH_P_ALL);
        try (Memory code = new Memory(8L * FILTER.length);
                Memory program = new Memory(2L * Native.POINTER_SIZE)) {
            ByteBuffer words = code.getByteBuffer(0, code.size()).order(ByteOrder.nativeOrder());
            for (int[] step : FILTER) {
                words.putShort((short) step[0])
                        .put((byte) step[1])
                        .put((byte) step[2])
                        .putInt(step[3]);
            }
            program.setShort(0, (short) FILTER.length);
            program.setPointer(Native.POINTER_SIZE, code);
            Linux.LIBC.setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, program, (int) program.size());
        }
    }

    /** Waits for the next packet, which begins with its IP header. */
    ByteBuffer next() {
        byte[] packet = new byte[KEPT_BYTES];
        while (true) {
            try {
                return ByteBuffer.wrap(
                        packet,
                        0,
                        Linux.LIBC
                                .read(socket, packet, new NativeLong(KEPT_BYTES))
                                .intValue());
            } catch (LastErrorException e) {
                if (e.getErrorCode() != EINTR) {
                    throw e;
                }
            }
        }
    }
}
