package dev.chargeonce.probe.boot;

import java.io.FileDescriptor;
import java.lang.reflect.Method;
import java.net.SocketOption;
import java.net.StandardSocketOptions;

/** With Nagle's algorithm the kernel may keep bytes for 40 ms, while every thread sleeps and nothing seems under way. */
public final class Nagle {
    private static final Method SET_OPTION =
            Internals.ofNio("Net", "setSocketOption", FileDescriptor.class, SocketOption.class, Object.class);

    private Nagle() {}

    public static void turnOff(FileDescriptor socket) {
        try {
            SET_OPTION.invoke(null, socket, StandardSocketOptions.TCP_NODELAY, true);
        } catch (ReflectiveOperationException notTcp) {
            // A datagram is always sent at once.
        }
    }

    public static Object keepOff(Object option, Object value) {
        return option == StandardSocketOptions.TCP_NODELAY ? true : value;
    }
}
