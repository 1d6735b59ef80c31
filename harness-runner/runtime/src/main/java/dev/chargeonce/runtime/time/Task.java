package dev.chargeonce.runtime.time;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.IOUtils;

/** One thread of any process, as Linux shows it. Its files stay open, since each is read some hundred times a second. */
final class Task implements AutoCloseable {
    static final long GONE = -1;

    private final FileChannel stat;
    private final FileChannel schedstat;

    private Task(FileChannel stat, FileChannel schedstat) {
        this.stat = stat;
        this.schedstat = schedstat;
    }

    /** Gives nothing if the thread has ended. */
    static Optional<Task> open(Path folder) {
        FileChannel stat = null;
        try {
            stat = FileChannel.open(folder.resolve("stat"));
            return Optional.of(new Task(stat, FileChannel.open(folder.resolve("schedstat"))));
        } catch (IOException ended) {
            IOUtils.closeQuietly(stat);
            return Optional.empty();
        }
    }

    /** The first 15 characters. A new thread has its parent's until it has named itself. */
    String name(ByteBuffer buffer) {
        String text = read(stat, buffer) ? ISO_8859_1.decode(buffer).toString() : "()";
        return text.substring(text.indexOf('(') + 1, text.lastIndexOf(')'));
    }

    /** Whether it runs, waits for a core or waits for a disk. A thread is so from the moment that another wakes it. */
    boolean canRun(ByteBuffer buffer) {
        if (!read(stat, buffer)) {
            return false;
        }
        int endOfName = buffer.limit() - 1;
        while (buffer.get(endOfName) != ')') {
            endOfName--;
        }
        byte state = buffer.get(endOfName + 2);
        return state == 'R' || state == 'D';
    }

    /** How often it has been given a core. */
    long turns(ByteBuffer buffer) {
        if (!read(schedstat, buffer)) {
            return GONE;
        }
        long number = 0;
        for (int index = 0; index < buffer.limit() - 1; index++) {
            number = buffer.get(index) == ' ' ? 0 : 10 * number + buffer.get(index) - '0';
        }
        return number;
    }

    private static boolean read(FileChannel file, ByteBuffer buffer) {
        try {
            boolean any = file.read(buffer.clear(), 0) > 0;
            buffer.flip();
            return any;
        } catch (IOException ended) {
            return false;
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(stat, schedstat);
    }
}
