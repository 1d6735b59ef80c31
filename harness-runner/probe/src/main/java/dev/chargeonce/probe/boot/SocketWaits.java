package dev.chargeonce.probe.boot;

import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.channels.Selector;
import org.jspecify.annotations.Nullable;

/** Selectors, and the timeouts of blocking sockets. The JDK looks at the clock again whenever a poll returns early. */
public final class SocketWaits {
    private static final Method POLL = Internals.ofNio("Net", "poll", FileDescriptor.class, int.class, long.class);
    private static final Method CURRENT_THREAD = Internals.ofNio("NativeThread", "current");
    private static final Method SIGNAL = Internals.ofNio("NativeThread", "signal", long.class);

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
        long unused = (long) Internals.call(CURRENT_THREAD);
    }

    private static final class Poll extends Wait {
        private final Object nativeThread = Internals.call(CURRENT_THREAD);

        Poll(long nanos) {
            super(nanos);
        }

        @Override
        void interruptNativeWait() {
            Internals.call(SIGNAL, nativeThread);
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
