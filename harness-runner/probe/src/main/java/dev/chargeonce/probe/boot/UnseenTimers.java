package dev.chargeonce.probe.boot;

import java.util.Collections;
import java.util.Map;
import java.util.Set;

import java.util.IdentityHashMap;
import java.util.WeakHashMap;

/** Finds a thread that sleeps where the probe has no hook. Its answer holds only if no thread was running meanwhile. */
final class UnseenTimers {
    /** Reading a thread's stack stops the JVM, so one that was in the JDK's own native code is left alone for a while. */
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
            String place = seen.contains(thread) || thread == Thread.currentThread() || Waits.isAlarm(thread) ? "" : unseenPlace(thread);
            if (!place.isEmpty()) {
                return "the thread '" + thread.getName() + "' waits in " + place;
            }
        }
        return "";
    }

    private String unseenPlace(Thread thread) {
        Thread.State state = thread.getState();
        boolean inNativeCode = state == Thread.State.RUNNABLE && nextLookAtStack.getOrDefault(thread, 0L) <= looks;
        if (!inNativeCode && state != Thread.State.TIMED_WAITING) {
            return "";
        }
        StackTraceElement[] frames = thread.getStackTrace();
        if (frames.length == 0 || (inNativeCode && isOfJdk(frames[0]))) {
            nextLookAtStack.put(thread, looks + LOOKS_BETWEEN_STACKS);
            return "";
        }
        for (StackTraceElement frame : frames) {
            if (!frame.getClassName().startsWith("java.lang.Object")) {
                return frame.getClassName() + "." + frame.getMethodName();
            }
        }
        return "";
    }

    private static boolean isOfJdk(StackTraceElement frame) {
        String module = frame.getModuleName();
        return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
    }
}
