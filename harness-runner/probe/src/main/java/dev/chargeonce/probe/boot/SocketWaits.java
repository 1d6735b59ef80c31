package dev.chargeonce.probe.boot;

import org.jspecify.annotations.Nullable;

import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.channels.Selector;
import sun.nio.ch.NativeThread;
import sun.nio.ch.Net;

/** Selectors, and the timeouts of blocking sockets. The JDK looks at the clock again whenever a poll returns early. */
public final class SocketWaits {
    private static final Method POLL = method(Net.class, "poll", FileDescriptor.class, int.class, long.class);

    private SocketWaits() {}

    public static int poll(FileDescriptor socket, int events, long millis) throws IOException {
        Wait wait = millis > 0 ? Waits.begin(new Poll(Time.bounded(millis, Time.NANOS_PER_MILLI))) : null;
        try {
            return (int) POLL.invoke(null, socket, events, millis);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        } finally {
            if (wait != null) {
                wait.end();
            }
        }
    }

    public static @Nullable Object selecting(long millis, Selector selector) {
        return millis > 0 ? Waits.begin(new Select(Time.bounded(millis, Time.NANOS_PER_MILLI), selector)) : null;
    }

    public static void selected(@Nullable Object wait) {
        if (wait != null) {
            ((Wait) wait).end();
        }
    }

    /** Fails now, and not in a service's thread, on a JDK that has changed what the hooks call. */
    static void tryOut() {
        long unused = NativeThread.current();
    }

    static Method method(Class<?> type, String name, Class<?>... parameters) {
        try {
            Method method = type.getDeclaredMethod(name, parameters);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("this JDK is not one that the probe knows", e);
        }
    }

    private static final class Poll extends Wait {
        private final long nativeThread = NativeThread.current();

        Poll(long nanos) {
            super(nanos);
        }

        @Override
        void interruptNativeWait() {
            NativeThread.signal(nativeThread);
        }

        @Override
        boolean mayBeWokenAgain() {
            return true;
        }
    }

    static final class Select extends Wait {
        private final Selector selector;

        Select(long nanos, Selector selector) {
            super(nanos);
            this.selector = selector;
        }

        @Override
        void interruptNativeWait() {
            selector.wakeup();
        }
    }
}
