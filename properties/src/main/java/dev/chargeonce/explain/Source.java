package dev.chargeonce.explain;

import dev.chargeonce.history.Frame;
import dev.chargeonce.history.History;
import java.util.stream.IntStream;
import java.util.List;
import java.util.Locale;
import dev.chargeonce.history.Event.Located;
import java.util.Optional;
import dev.chargeonce.history.Event.SourceRead;
import dev.chargeonce.history.Event.Step;

/**
 * The service's own code behind a step.
 *
 * @param places the line that took the step, and then its callers
 */
public record Source(List<Place> places) {
    /** {@code text} is missing if the source file was not at hand. */
    public record Place(Frame frame, Optional<SourceRead> text) {
        /** From the repository's root if the file was found, and otherwise from that of its package. */
        public String path() {
            return text.map(SourceRead::path).orElse(frame.pathInPackage());
        }

        @Override
        public String toString() {
            return path() + ":" + frame.line();
        }
    }

    /** That of the first of these steps whose frames were recorded. */
    static Optional<Source> of(History history, List<Step> steps) {
        return steps.stream()
                .flatMap(step -> history.all(Located.class).stream().filter(each -> each.step() == step.number()))
                .findFirst()
                .map(located -> new Source(located.frames().stream()
                        .distinct()
                        .map(frame -> new Place(
                                frame,
                                history.all(SourceRead.class).stream()
                                        .filter(read -> read.service().equals(located.service())
                                                && read.frame().equals(frame))
                                        .findFirst()))
                        .toList()));
    }

    public Place place() {
        return places.get(0);
    }

    public List<Place> callers() {
        return places.subList(1, places.size());
    }

    /** The lines around it, numbered, with a mark at its own. */
    public List<String> excerpt() {
        return place().text.stream()
                .flatMap(read -> {
                    List<String> lines =
                            String.join("\n", read.lines()).stripIndent().lines().toList();
                    return IntStream.range(0, lines.size())
                            .mapToObj(index -> String.format(
                                            Locale.ROOT,
                                            "%s%4d  %s",
                                            read.firstLine() + index == read.frame().line() ? ">" : " ",
                                            read.firstLine() + index,
                                            lines.get(index))
                                    .stripTrailing());
                })
                .toList();
    }
}
