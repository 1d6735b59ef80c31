package dev.chargeonce.probe.boot;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** Finds a thread that sleeps where the probe has no hook. Its answer holds only if no thread was running meanwhile. */
final class UnseenTimers {
    /** Reading a thread's stack stops the JVM, so one that was found to be harmless is left alone for a while. */
    private static final int LOOKS_BETWEEN_STACKS = 256;

    private final Map<Thread, Long> nextLookAtStack = new WeakHashMap<>();
    private long looks;

    /** Such a thread and its place, or an empty text. */
    String find() {
        looks++;
        Set<Thread> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Wait wait : Waits.pending()) {
            seen.add(wait.thread);
        }
        ThreadGroup root = Harness.rootGroup();
        Thread[] threads = new Thread[root.activeCount() + 16];
        int count = root.enumerate(threads);
        for (int index = 0; index < count; index++) {
            Thread thread = threads[index];
            String place = seen.contains(thread) || thread == Thread.currentThread() || Waits.isAlarm(thread)
                    ? ""
                    : unseenPlace(thread);
            if (!place.isEmpty()) {
                return "the thread '" + thread.getName() + "' waits in " + place;
            }
        }
        return "";
    }

    private String unseenPlace(Thread thread) {
        Thread.State state = thread.getState();
        if ((state != Thread.State.RUNNABLE && state != Thread.State.TIMED_WAITING)
                || nextLookAtStack.getOrDefault(thread, 0L) > looks) {
            return "";
        }
        for (StackTraceElement frame : thread.getStackTrace()) {
            String type = frame.getClassName();
            // A wait for garbage has a timeout that means nothing, and may have begun before the probe was there.
            if (type.startsWith("java.lang.ref.") || (state == Thread.State.RUNNABLE && isOfJdk(frame))) {
                break;
            }
            if (!type.equals("java.lang.Object")
                    && !type.startsWith("jdk.internal.")
                    && !type.startsWith("java.util.concurrent.locks.")) {
                return type + "." + frame.getMethodName();
            }
        }
        nextLookAtStack.put(thread, looks + LOOKS_BETWEEN_STACKS);
        return "";
    }

    private static boolean isOfJdk(StackTraceElement frame) {
        String module = frame.getModuleName();
        return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
    }
}
