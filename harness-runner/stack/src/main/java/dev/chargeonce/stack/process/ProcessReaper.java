package dev.chargeonce.stack.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The watchdog of local processes. Its argument is the run's temporary folder, and each message a process id. */
public final class ProcessReaper {
    /** Where PostgreSQL's data lies within the temporary folder. */
    public static final String POSTGRES_DATA = "postgres/data";

    private static final int SHARED_MEMORY_LINE = 6;

    private ProcessReaper() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        ProcessTree processes = new ProcessTree();
        try {
            Watchdog.awaitEnd(id -> ProcessHandle.of(Long.parseLong(id)).ifPresent(processes::add));
            processes.kill();
            releaseSharedMemory(folder.resolve(POSTGRES_DATA).resolve("postmaster.pid"));
        } finally {
            ProcessTree.runQuietly(List.of("rm", "-rf", folder.toString()));
        }
    }

    /** A killed PostgreSQL leaves a System V segment, of which macOS allows only 32. */
    private static void releaseSharedMemory(Path pidFile) throws IOException {
        List<String> lines = Files.exists(pidFile) ? Files.readAllLines(pidFile) : List.of();
        if (lines.size() > SHARED_MEMORY_LINE) {
            String keyAndId = lines.get(SHARED_MEMORY_LINE).strip();
            String id = keyAndId.substring(keyAndId.lastIndexOf(' ') + 1);
            ProcessTree.runQuietly(List.of("/bin/sh", "-c", "ipcrm -m \"$0\"", id));
        }
    }
}
