package dev.chargeonce.probe.boot;

import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The sockets that this JVM has bound, to which it may connect. */
public final class OwnSockets {
    private static final Method LOCAL_ADDRESS = Internals.ofNio("Net", "localAddress", FileDescriptor.class);
    /** Whether each is for UDP. */
    private static final Map<FileDescriptor, Boolean> BOUND = Collections.synchronizedMap(new WeakHashMap<>());

    private OwnSockets() {}

    /** Comes before {@link #bound}. */
    public static void bindingUdp(FileDescriptor socket) {
        BOUND.put(socket, true);
    }

    public static void bound(FileDescriptor socket) {
        BOUND.putIfAbsent(socket, false);
    }

    static boolean isUdp(FileDescriptor socket) {
        return BOUND.getOrDefault(socket, false);
    }

    static boolean has(InetSocketAddress target, boolean udp) throws IOException {
        for (InetSocketAddress own : addresses(udp)) {
            if (own.getPort() == target.getPort()
                    && (own.getAddress().equals(target.getAddress())
                            || (own.getAddress().isAnyLocalAddress() && isOfThisMachine(target.getAddress()))
                            || (own.getAddress().isLoopbackAddress()
                                    && target.getAddress().isAnyLocalAddress()))) {
                return true;
            }
        }
        return false;
    }

    static boolean hasPort(int port) {
        for (InetSocketAddress own : addresses(false)) {
            if (own.getPort() == port) {
                return true;
            }
        }
        return false;
    }

    static boolean isOfThisMachine(InetAddress address) throws IOException {
        return address.isLoopbackAddress()
                || address.isAnyLocalAddress()
                || NetworkInterface.getByInetAddress(address) != null;
    }

    /** The kernel is asked each time, as another process may have taken the port of a socket that was closed. */
    private static List<InetSocketAddress> addresses(boolean udp) {
        List<InetSocketAddress> addresses = new ArrayList<>();
        synchronized (BOUND) {
            for (Map.Entry<FileDescriptor, Boolean> socket : BOUND.entrySet()) {
                InetSocketAddress address = socket.getValue() == udp ? addressOf(socket.getKey()) : null;
                if (address != null) {
                    addresses.add(address);
                }
            }
        }
        return addresses;
    }

    /** Missing if its number is free, or now stands for another kind of file. */
    static @Nullable InetSocketAddress addressOf(FileDescriptor socket) {
        try {
            return (InetSocketAddress) LOCAL_ADDRESS.invoke(null, socket);
        } catch (ReflectiveOperationException | IllegalArgumentException closed) {
            return null;
        }
    }
}
