package dev.chargeonce.runtime.time;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.chargeonce.runtime.probe.Probes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks the kernel whether any thread of some processes can run. Threads are read one by one, so a look counts only if
 * none was given a core between its beginning and its end.
 */
final class ThreadWatch implements AutoCloseable {
    private static final Path PROC = Path.of("/proc");

    /** These do no work for the program, and wake none of its threads that could not go on without them. */
    private static final Pattern HOUSEKEEPING = Pattern.compile(
            "C[12] Compiler.*|Sweeper thread|VM Periodic.*|Monitor Deflat.*|G1 (Conc|Refine|Service|Main).*|"
                    + Probes.THREAD);

    /** It runs when the probe reads a stack. While it runs for a collection, other threads wait for it. */
    private static final String VM_THREAD = "VM Thread";

    /** To look at more new ids than this one by one costs more than to list everything again. */
    private static final int MOST_NEW_IDS = 200;

    private static final class Watched {
        final Task task;
        final long process;
        String name = "";
        boolean isHousekeeping;
        long turns;

        Watched(Task task, long process) {
            this.task = task;
            this.process = process;
        }
    }

    private final long ownProcess = ProcessHandle.current().pid();
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(1_024);
    private final Map<Long, Watched> threads = new LinkedHashMap<>();
    private final Map<Long, Long> rootOfProcess = new HashMap<>();
    private Set<Long> roots = Set.of();
    private @Nullable Watched lastRunning;
    private long lastIdSeen;
    private long lastIdOfLook;
    private boolean hasChanged;

    /** Why it cannot work on this machine. */
    static Optional<String> whyUnavailable() {
        Optional<Task> own = Task.open(PROC.resolve("thread-self"));
        boolean counts =
                own.filter(task -> task.turns(ByteBuffer.allocate(256)) > 0).isPresent();
        own.ifPresent(Task::close);
        return Optional.of("only Linux tells the harness which threads can run").filter(any -> !counts);
    }

    /** Watches these processes with their descendants, and this JVM. */
    void watch(Set<Long> processes) {
        if (!processes.equals(roots) || threads.isEmpty()) {
            close();
            roots = processes;
            listAll();
        }
    }

    /** Begins a look, and says whether every thread was asleep. */
    boolean allSleep() {
        if (lastRunning != null && lastRunning.task.canRun(buffer)) {
            return false;
        }
        threads.values().removeIf(thread -> {
            thread.turns = thread.task.turns(buffer);
            if (thread.turns == Task.GONE) {
                thread.task.close();
            }
            return thread.turns == Task.GONE;
        });
        for (Watched thread : threads.values()) {
            if (!thread.isHousekeeping && thread.task.canRun(buffer) && !readName(thread)) {
                lastRunning = thread;
                return false;
            }
        }
        lastRunning = null;
        return !findNewThreads();
    }

    /** Ends a look, and says whether no thread has run since it began. */
    boolean noneHasRun() {
        for (Watched thread : threads.values()) {
            if (!thread.isHousekeeping
                    && !thread.name.equals(VM_THREAD)
                    && thread.task.turns(buffer) != thread.turns
                    && !readName(thread)) {
                return false;
            }
        }
        // Only now, as a thread that was still being made had an id but no folder.
        lastIdSeen = lastIdOfLook;
        return true;
    }

    /** Whether processes have come since it was last asked. */
    boolean takeChange() {
        boolean changed = hasChanged;
        hasChanged = false;
        return changed;
    }

    /** The name of a process under this root that has no probe. A shell that only waits for its child needs none. */
    Optional<String> processWithoutProbe(long root) {
        Map<Long, List<Watched>> byProcess = threads.values().stream()
                .filter(thread -> Long.valueOf(root).equals(rootOfProcess.get(thread.process)))
                .collect(Collectors.groupingBy(thread -> thread.process));
        byProcess.values().forEach(all -> all.forEach(this::readName));
        return byProcess.entrySet().stream()
                .filter(each -> each.getValue().stream().noneMatch(thread -> thread.name.equals(Probes.THREAD)))
                .filter(each -> each.getValue().size() > 1 || !hasChildren(each.getKey()))
                .map(each -> each.getValue().get(0).name)
                .findFirst();
    }

    private static boolean hasChildren(long process) {
        return ProcessHandle.of(process).stream()
                .flatMap(ProcessHandle::children)
                .findAny()
                .isPresent();
    }

    /** Returns whether it turns out to be for housekeeping. */
    private boolean readName(Watched thread) {
        thread.name = thread.task.name(buffer);
        thread.isHousekeeping = HOUSEKEEPING.matcher(thread.name).matches();
        return thread.isHousekeeping;
    }

    private boolean findNewThreads() {
        int known = threads.size();
        lastIdOfLook = lastId();
        if (lastIdOfLook < lastIdSeen || lastIdOfLook - lastIdSeen > MOST_NEW_IDS) {
            listAll();
        } else {
            LongStream.rangeClosed(lastIdSeen + 1, lastIdOfLook).forEach(this::addIfOurs);
        }
        return threads.size() > known;
    }

    private void listAll() {
        lastIdSeen = Math.max(0, lastId() - MOST_NEW_IDS / 10);
        listThreads(ownProcess);
        for (long root : roots) {
            ProcessHandle.of(root).stream()
                    .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
                    .forEach(process -> {
                        hasChanged |= rootOfProcess.put(process.pid(), root) == null;
                        listThreads(process.pid());
                    });
        }
    }

    private void listThreads(long process) {
        String[] ids = PROC.resolve(process + "/task").toFile().list();
        Stream.of(requireNonNullElse(ids, new String[0])).forEach(id -> add(process, Long.parseLong(id)));
    }

    private void addIfOurs(long id) {
        Path status = PROC.resolve(id + "/status");
        if (threads.containsKey(id) || !status.toFile().exists()) {
            return;
        }
        try {
            String text = Files.readString(status, ISO_8859_1);
            long process = field(text, "Tgid");
            Long root = rootOfProcess.get(field(text, "PPid"));
            if (root != null) {
                hasChanged |= rootOfProcess.put(process, root) == null;
            } else if (process == id && !roots.contains(id)) {
                // The id of a process that has ended may be given out again.
                rootOfProcess.remove(id);
            }
            if (process == ownProcess || rootOfProcess.containsKey(process)) {
                add(process, id);
            }
        } catch (IOException ended) {
            // It can do nothing more.
        }
    }

    private void add(long process, long id) {
        if (!threads.containsKey(id)) {
            Task.open(PROC.resolve(process + "/task/" + id)).ifPresent(task -> {
                Watched thread = new Watched(task, process);
                readName(thread);
                // A thread that one of ours has just started still has that one's name.
                thread.isHousekeeping = false;
                threads.put(id, thread);
            });
        }
    }

    private static long field(String status, String name) {
        int start = status.indexOf("\n" + name + ":") + name.length() + 2;
        return Long.parseLong(
                status.substring(start, status.indexOf('\n', start)).strip());
    }

    /** Ids of threads and processes come from one counter, so those that are new lie between two readings of it. */
    private static long lastId() {
        try {
            String load = Files.readString(PROC.resolve("loadavg"), ISO_8859_1).strip();
            return Long.parseLong(load.substring(load.lastIndexOf(' ') + 1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        threads.values().forEach(thread -> thread.task.close());
        threads.clear();
        rootOfProcess.clear();
        lastRunning = null;
    }
}
