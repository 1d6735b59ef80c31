package dev.chargeonce.history;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line of a service's own code.
 *
 * @param type the class, with its package
 * @param file the name of its source file, with no folder
 */
public record Frame(String type, String method, String file, int line) {
    private static final Pattern AS_IN_A_STACK_TRACE =
            Pattern.compile("([^(/]+)\\.([^.(]+)\\(([^/:]+):([1-9]\\d{0,8})\\)");

    /** Missing for one that has no file or line, such as a proxy's. */
    public static Optional<Frame> parse(String text) {
        return Optional.of(AS_IN_A_STACK_TRACE.matcher(text))
                .filter(Matcher::matches)
                .map(parts ->
                        new Frame(parts.group(1), parts.group(2), parts.group(3), Integer.parseInt(parts.group(4))));
    }

    /** Reads as {@code com/example/Charges.java}. */
    public String pathInPackage() {
        return type.substring(0, type.lastIndexOf('.') + 1).replace('.', '/') + file;
    }

    @Override
    public String toString() {
        return type + "." + method + "(" + file + ":" + line + ")";
    }
}
