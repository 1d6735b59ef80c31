package dev.chargeonce.runtime.namespace;

import com.sun.jna.LastErrorException;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The system calls that make a namespace. A network or mount namespace belongs to a thread, not to its process. */
final class Linux {
    private static final int CLONE_NEWNS = 0x2_0000;
    private static final int CLONE_NEWNET = 0x4000_0000;
    private static final int MS_BIND = 0x1000;
    private static final int MS_REC = 0x4000;
    private static final int MS_SLAVE = 0x8_0000;
    private static final int AF_INET = 2;
    private static final int AF_INET6 = 10;
    private static final int AF_NETLINK = 16;
    private static final int SOCK_RAW = 3;
    private static final int RTM_NEWLINK = 16;
    private static final int RTM_NEWROUTE = 24;
    private static final int REQUEST_AND_ACK = 0x5;
    private static final int CREATE = 0x400;
    private static final int HEADER_BYTES = 16;
    private static final int LOOPBACK_INDEX = 1;
    private static final int IFF_UP = 1;
    private static final byte TABLE_LOCAL = (byte) 255;
    private static final byte PROTOCOL_BOOT = 3;
    private static final byte SCOPE_HOST = (byte) 254;
    private static final byte TYPE_LOCAL = 2;
    private static final short RTA_OIF = 4;

    static final Calls LIBC = Native.load("c", Calls.class);

    interface Calls extends Library {
        int unshare(int flags) throws LastErrorException;

        int mount(String source, String target, String type, NativeLong flags, @Nullable Pointer data)
                throws LastErrorException;

        int socket(int domain, int type, int protocol) throws LastErrorException;

        int setsockopt(int socket, int level, int name, Pointer value, int length) throws LastErrorException;

        NativeLong read(int file, byte[] into, NativeLong length) throws LastErrorException;

        NativeLong write(int file, byte[] bytes, NativeLong length) throws LastErrorException;

        int close(int file);
    }

    private Linux() {}

    /** Moves this thread into a network in which every address is its own, so that each packet stays and can be seen. */
    static void enterNewNamespaces() {
        LIBC.unshare(CLONE_NEWNET | CLONE_NEWNS);
        // Without this, the mounts that follow would show on the whole machine.
        LIBC.mount("none", "/", "none", new NativeLong(MS_REC | MS_SLAVE), null);
        ask(
                RTM_NEWLINK,
                0,
                body(16).putInt(0).putInt(LOOPBACK_INDEX).putInt(IFF_UP).putInt(IFF_UP));
        ask(RTM_NEWROUTE, CREATE, everyAddressIsLocal(AF_INET));
        if (hasIpv6()) {
            ask(RTM_NEWROUTE, CREATE, everyAddressIsLocal(AF_INET6));
        }
    }

    /** In this thread's network. */
    static boolean hasIpv6() {
        try {
            return !Files.readString(Path.of("/proc/thread-self/net/if_inet6")).isBlank();
        } catch (IOException switchedOff) {
            return false;
        }
    }

    /** Shows one file or folder in the place of another, in this thread's mount namespace. */
    static void cover(Path target, Path with) {
        if (Files.exists(target)) {
            LIBC.mount(with.toString(), target.toString(), "none", new NativeLong(MS_BIND), null);
        }
    }

    /** What {@code ip route add local default dev lo} sends. */
    private static ByteBuffer everyAddressIsLocal(int family) {
        return body(20).put(new byte[] {(byte) family, 0, 0, 0, TABLE_LOCAL, PROTOCOL_BOOT, SCOPE_HOST, TYPE_LOCAL})
                .putInt(0)
                .putShort((short) 8)
                .putShort(RTA_OIF)
                .putInt(LOOPBACK_INDEX);
    }

    private static ByteBuffer body(int length) {
        return ByteBuffer.allocate(length).order(ByteOrder.nativeOrder());
    }

    /** One netlink request, so that no {@code ip} program is needed. */
    private static void ask(int type, int flags, ByteBuffer body) {
        int length = HEADER_BYTES + body.capacity();
        byte[] request = new byte[length];
        ByteBuffer.wrap(request)
                .order(ByteOrder.nativeOrder())
                .putInt(length)
                .putShort((short) type)
                .putShort((short) (REQUEST_AND_ACK | flags))
                .putLong(0)
                .put(body.flip());
        byte[] answer = new byte[1024];
        int socket = LIBC.socket(AF_NETLINK, SOCK_RAW, 0);
        try {
            LIBC.write(socket, request, new NativeLong(length));
            LIBC.read(socket, answer, new NativeLong(answer.length));
        } finally {
            LIBC.close(socket);
        }
        int error = ByteBuffer.wrap(answer).order(ByteOrder.nativeOrder()).getInt(HEADER_BYTES);
        if (error != 0) {
            throw new LastErrorException(-error);
        }
    }
}
