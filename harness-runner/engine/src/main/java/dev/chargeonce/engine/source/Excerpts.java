package dev.chargeonce.engine.source;

import dev.chargeonce.history.Event;
import dev.chargeonce.history.Frame;
import dev.chargeonce.history.Secrets;
import dev.chargeonce.runfolder.Recorder;
import dev.chargeonce.system.SystemFile;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies the lines around each recorded frame into the history, so that a run folder can show them wherever it is opened. */
public final class Excerpts {
    private static final int LINES_AROUND = 3;
    private static final int LONGEST_LINE = 200;

    private record FrameOfService(String service, Frame frame) {}

    private final SystemFile system;
    private final Recorder recorder;
    private final Set<FrameOfService> lookedFor = new HashSet<>();
    private @Nullable SourceTree tree;

    public Excerpts(SystemFile system, Recorder recorder) {
        this.system = system;
        this.recorder = recorder;
    }

    public void recordFor(List<Event.Located> steps) {
        steps.stream()
                .flatMap(step -> step.frames().stream().map(frame -> new FrameOfService(step.service(), frame)))
                .filter(lookedFor::add)
                .forEach(each -> record(each.service, each.frame));
    }

    private void record(String service, Frame frame) {
        SourceTree sources = tree == null ? new SourceTree(system.file()) : tree;
        tree = sources;
        sources.fileOf(frame, jarOf(service)).ifPresent(file -> {
            List<String> lines = SourceTree.linesOf(file);
            // Otherwise the jar was built from another version.
            if (frame.line() <= lines.size()) {
                int first = Math.max(1, frame.line() - LINES_AROUND);
                List<String> shown =
                        lines.subList(first - 1, Math.min(lines.size(), frame.line() + LINES_AROUND)).stream()
                                .map(Secrets::scrub)
                                .map(line -> line.substring(0, Math.min(line.length(), LONGEST_LINE)))
                                .toList();
                recorder.record(now -> new Event.SourceRead(now, service, frame, sources.nameOf(file), first, shown));
            }
        });
    }

    private Optional<Path> jarOf(String service) {
        return system.services().stream()
                .filter(each -> each.name().equals(service))
                .flatMap(each -> Stream.ofNullable(each.jar()))
                .findFirst();
    }
}
