package dev.chargeonce.runtime.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chargeonce.api.RunFailure;
import dev.chargeonce.runtime.node.Waiting;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A small JVM that cleans up when its standard input ends. That happens when the harness closes the pipe and when the
 * harness dies, so a normal end, Ctrl-C and SIGKILL all take the same path.
 */
public final class Watchdog implements AutoCloseable {
    private static final Duration CLEAN_UP_LIMIT = Duration.ofSeconds(90);

    /** Deaf to the terminal's signals and, where setsid exists, to a SIGKILL of the harness's process group. */
    private static final String DETACH = "trap '' INT TERM HUP QUIT TSTP; exec $(command -v setsid) \"$@\"";

    public static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

    private final Process process;

    /** Starts a main class that calls {@link #awaitEnd} and then cleans up. */
    public Watchdog(String classpath, Class<?> main, List<String> arguments) throws IOException {
        process = detachedJvm(List.of(), List.of(), classpath, main, arguments)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    /** A small JVM that no signal to the harness ends. {@code prefix} is a command that runs it. */
    public static ProcessBuilder detachedJvm(
            List<String> prefix, List<String> options, String classpath, Class<?> main, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", DETACH, "watchdog"));
        command.addAll(prefix);
        command.add(JAVA.toString());
        command.addAll(options);
        command.addAll(List.of("-Xrs", "-Xmx64m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"));
        command.addAll(List.of("-cp", classpath, main.getName()));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return builder;
    }

    /** Where this module's classes lie, and the class that its exceptions extend. */
    public static String ownClasspath() throws IOException {
        return locationOf(Watchdog.class) + File.pathSeparator + locationOf(RunFailure.class);
    }

    public static String locationOf(Class<?> type) throws IOException {
        try {
            return Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }

    /** The watchdog's side: passes on each message, and returns when the harness is done or dead. */
    public static void awaitEnd(Consumer<String> messages) {
        new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(messages);
    }

    /** Fails once the watchdog is closed or dead. */
    public synchronized void tell(String message) throws IOException {
        process.getOutputStream().write((message + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Returns once the watchdog has cleaned up. */
    @Override
    public synchronized void close() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Waiting.result("Cleaning up the stack", CLEAN_UP_LIMIT, process.onExit());
    }
}
