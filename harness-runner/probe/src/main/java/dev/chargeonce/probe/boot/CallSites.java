package dev.chargeonce.probe.boot;

import java.io.FileDescriptor;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which of the service's own lines last sent something. A blocking client writes to its socket on the caller's
 * thread. Any other is known by the last message that was handed to it. Until the harness asks for it, no stack is walked.
 */
public final class CallSites {
    private static final Map<Integer, String> BY_LOCAL_PORT = new ConcurrentHashMap<>();
    private static final Map<String, String> BY_MESSAGE = new ConcurrentHashMap<>();

    private static volatile boolean recording;

    private CallSites() {}

    static void record(boolean on) {
        recording = on;
        BY_LOCAL_PORT.clear();
        BY_MESSAGE.clear();
    }

    public static void writing(FileDescriptor socket) {
        InetSocketAddress local = recording ? OwnSockets.addressOf(socket) : null;
        if (local != null) {
            BY_LOCAL_PORT.put(local.getPort(), Callers.ownFrames());
        }
    }

    /** {@code kind} is that of the step which the client is about to make. */
    public static void handingOver(String kind) {
        if (recording) {
            BY_MESSAGE.put(kind, Callers.ownFrames());
        }
    }

    public static void producing(@Nullable Object record) {
        if (recording && record != null) {
            try {
                handingOver("produce:" + record.getClass().getMethod("topic").invoke(record));
            } catch (ReflectiveOperationException ofAHiddenSubclass) {
                // Its step then has no line.
            }
        }
    }

    /** The frames, innermost first, with a tab between them. */
    static String of(int localPort, String message) {
        String atTheSocket = BY_LOCAL_PORT.getOrDefault(localPort, "");
        return atTheSocket.isEmpty() ? BY_MESSAGE.getOrDefault(message, "") : atTheSocket;
    }
}
