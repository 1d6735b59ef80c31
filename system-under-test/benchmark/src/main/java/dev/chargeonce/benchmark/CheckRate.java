package dev.chargeonce.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStream;
import dev.chargeonce.store.RunFolder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** The time that {@code check} takes on a million events and on ten million: a real soak's intervals, over and over. */
record CheckRate(Harness harness) {
    void measure() throws IOException, InterruptedException {
        List<String> lines;
        Path history = new RunFolder(new SoakRate(harness).run().folder()).history(true);
        try (BufferedReader text =
                new BufferedReader(new InputStreamReader(new ZstdInputStream(Files.newInputStream(history)), UTF_8))) {
            lines = text.lines().toList();
        }
        // The first interval is the control, and the last only ends the run.
        int[] ends = IntStream.range(0, lines.size())
                .filter(index -> lines.get(index).startsWith("{\"event\":\"IntervalEnded\""))
                .map(index -> index + 1)
                .toArray();
        List<String> load = lines.subList(ends[0], ends[ends.length - 2]);
        byte[] head = frame(lines.subList(0, ends[0]));
        byte[] middle = frame(load);
        byte[] tail = frame(lines.subList(ends[ends.length - 2], lines.size()));
        int copiesInAMillion = Math.max(1, Math.round(1e6f / load.size()));
        for (int copies : List.of(copiesInAMillion, 10 * copiesInAMillion)) {
            RunFolder folder =
                    new RunFolder(Files.createDirectories(harness.out().resolve("check-" + copies)));
            try (OutputStream out = Files.newOutputStream(folder.history(true))) {
                out.write(head);
                for (int copy = 0; copy < copies; copy++) {
                    out.write(middle);
                }
                out.write(tail);
            }
            time(folder.path(), (long) copies * load.size());
        }
    }

    private void time(Path folder, long events) throws IOException, InterruptedException {
        Path log = folder.resolve("check.log");
        long startNanos = System.nanoTime();
        if (harness.start(List.of("check", folder.toString()), log).waitFor() != 0) {
            throw new IOException("only a run that held can be timed:\n" + Files.readString(log));
        }
        Harness.print("check: %,d events in %.1f s", events, (System.nanoTime() - startNanos) / 1e9);
    }

    private static byte[] frame(List<String> lines) {
        return Zstd.compress((String.join("\n", lines) + "\n").getBytes(UTF_8));
    }
}
