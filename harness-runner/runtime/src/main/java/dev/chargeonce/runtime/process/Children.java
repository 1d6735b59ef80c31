package dev.chargeonce.runtime.process;

import dev.chargeonce.runtime.node.Logs;
import dev.chargeonce.runtime.node.StackException;
import dev.chargeonce.runtime.node.Waiting;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The child processes of one stack and their temporary folder, none of which outlives the harness. */
public final class Children implements AutoCloseable {
    private static final Duration TASK_LIMIT = Duration.ofMinutes(3);

    /** Anything else, such as a database's address or a cloud key, could lead a service to a real system. */
    private static final Set<String> INHERITED =
            Set.of("PATH", "HOME", "USER", "LOGNAME", "LANG", "LC_ALL", "LC_CTYPE", "LOCPATH", "TZ", "JAVA_HOME");

    /** Holds the program back until the watchdog knows of it; if the harness dies first, it never runs. */
    private static final String GATE = "trap '' INT; read -r _ && exec \"$@\" </dev/null";

    private static final Pattern SHELL_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    private final Path folder;
    private final Watchdog watchdog;

    /** A started program and everything that it starts. */
    public record Child(Process process, ProcessTree tree) {}

    public Children() throws IOException {
        folder = Files.createTempDirectory("chargeonce-").toRealPath();
        watchdog = new Watchdog(Watchdog.ownClasspath(), ProcessReaper.class, List.of(folder.toString()));
    }

    /** Is deleted with all that it holds when the children end. */
    public Path folder() {
        return folder;
    }

    public Child start(Command command, Path log) throws IOException {
        Process process = gated(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        ProcessTree tree = new ProcessTree();
        tree.add(process.toHandle());
        try (OutputStream gate = process.getOutputStream()) {
            watchdog.tell(String.valueOf(process.pid()));
            gate.write('\n');
        }
        return new Child(process, tree);
    }

    /** Tells the watchdog of the child's present descendants, which it could not find if the child died first. */
    public void adoptDescendants(Child child) throws IOException {
        for (ProcessHandle member : child.tree().members()) {
            watchdog.tell(String.valueOf(member.pid()));
        }
    }

    /** Has the watchdog run a shell script once the children are gone, before it deletes their folder. */
    public void cleanUpWith(String script) throws IOException {
        Path file = Files.createTempFile(folder, "clean-up", ProcessReaper.CLEAN_UP);
        Files.writeString(file, script);
    }

    /** Runs a command to its end, and fails with its output unless it succeeds. */
    public void run(String task, Command command) throws IOException {
        Path log = Files.createTempFile(folder, "task", ".log");
        Process process = start(command, log).process();
        if (Waiting.result(task, TASK_LIMIT, process.onExit()).exitValue() != 0) {
            throw new StackException(task + " exited with status " + process.exitValue() + Logs.ending(log));
        }
    }

    private ProcessBuilder gated(Command command) {
        ProcessBuilder builder = new ProcessBuilder().directory(command.folder().toFile());
        Map<String, String> environment = builder.environment();
        environment.keySet().retainAll(INHERITED);
        environment.put("TMPDIR", folder.toString());
        environment.putAll(command.environment());
        List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", GATE, "chargeonce"));
        words.addAll(withVariablesThatShellsDrop(command));
        return builder.command(words);
    }

    /** The words for a shell to run. Some shells drop variables with names such as server.port, so env sets those again. */
    public static List<String> withVariablesThatShellsDrop(Command command) {
        List<String> words = new ArrayList<>();
        command.environment().forEach((name, value) -> {
            if (!SHELL_NAME.matcher(name).matches()) {
                words.add(name + "=" + value);
            }
        });
        if (!words.isEmpty()) {
            words.add(0, "/usr/bin/env");
        }
        words.addAll(command.words());
        return words;
    }

    @Override
    public void close() {
        watchdog.close();
    }
}
