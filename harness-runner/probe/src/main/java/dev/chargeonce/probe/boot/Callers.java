package dev.chargeonce.probe.boot;

import java.lang.StackWalker.StackFrame;
import java.security.CodeSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the line of the service's own code that led to a call, beneath the JDK and its libraries. */
final class Callers {
    private static final int MOST_FRAMES = 12;

    private Callers() {}

    /** A library may connect on a thread of its own. Then its frame and the thread's name are all that there is. */
    static String describe() {
        List<StackFrame> frames = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(all ->
                        all.filter(frame -> !isOfJdk(frame.getDeclaringClass())).toList());
        Optional<StackFrame> own = frames.stream().filter(Callers::isOwn).findFirst();
        String thread = "the thread '" + Thread.currentThread().getName() + "'";
        return own.map(Callers::place).orElse(frames.isEmpty() ? thread : place(frames.get(0)) + " on " + thread);
    }

    /** The service's own frames on this thread, innermost first, with a tab between them. */
    static String ownFrames() {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(all -> all.filter(frame -> !isOfJdk(frame.getDeclaringClass()) && frame.getLineNumber() > 0)
                        .filter(Callers::isOwn)
                        .limit(MOST_FRAMES)
                        .map(Callers::place)
                        .collect(Collectors.joining("\t")));
    }

    private static boolean isOfJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
    }

    /** It shares the start of the main class's package, such as com.example, or lies in a Boot jar's own classes. */
    private static boolean isOwn(StackFrame frame) {
        String main = System.getProperty("sun.java.command", "").split(" ", 2)[0];
        CodeSource source = frame.getDeclaringClass().getProtectionDomain().getCodeSource();
        return (!main.startsWith("org.springframework.")
                        && owner(frame.getClassName()).equals(owner(main)))
                || (source != null && String.valueOf(source.getLocation()).contains("BOOT-INF/classes"));
    }

    private static String owner(String className) {
        List<String> parts = List.of(className.split("\\.", -1));
        return String.join(".", parts.subList(0, Math.min(2, parts.size() - 1)));
    }

    private static String place(StackFrame frame) {
        return frame.getClassName() + "." + frame.getMethodName() + "(" + frame.getFileName() + ":"
                + frame.getLineNumber() + ")";
    }
}
