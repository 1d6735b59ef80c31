package dev.chargeonce.explain;

import static java.util.stream.Collectors.toMap;

import dev.chargeonce.history.Event.Located;
import dev.chargeonce.history.Event.SourceRead;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.Frame;
import dev.chargeonce.history.History;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The service's own code behind a step.
 *
 * @param places the line that took the step, and then its callers
 */
public record Source(List<Place> places) {
    private static final int KINDS_THAT_SHOW_A_HELPER = 3;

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
                .map(located -> new Source(pastTheHelpers(located, history).stream()
                        // A lambda and the method around it often have one line.
                        .collect(toMap(
                                frame -> frame.pathInPackage() + frame.line(),
                                frame -> frame,
                                (first, any) -> first,
                                LinkedHashMap::new))
                        .values()
                        .stream()
                        .map(frame -> new Place(
                                frame,
                                history.all(SourceRead.class).stream()
                                        .filter(read -> read.service().equals(located.service())
                                                && read.frame().equals(frame))
                                        .findFirst()))
                        .toList()));
    }

    /** A class through which all kinds of commit of a service go, such as a wrapper of JDBC, tells nothing of this one. */
    private static List<Frame> pastTheHelpers(Located step, History history) {
        Map<Long, StepName> commits = history.all(Step.class).stream()
                .filter(each -> each.name().kind() == StepKind.COMMIT)
                .collect(toMap(Step::number, Step::name, (first, any) -> first));
        List<Located> others = history.all(Located.class).stream()
                .filter(each -> each.service().equals(step.service()) && commits.containsKey(each.step()))
                .toList();
        long kinds =
                others.stream().map(each -> commits.get(each.step())).distinct().count();
        List<Frame> frames = step.frames().stream()
                .dropWhile(frame -> kinds >= KINDS_THAT_SHOW_A_HELPER
                        && others.stream()
                                .allMatch(each -> each.frames().get(0).type().equals(frame.type())))
                .toList();
        return frames.isEmpty() ? step.frames() : frames;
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
                    List<String> lines = String.join("\n", read.lines())
                            .stripIndent()
                            .lines()
                            .toList();
                    return IntStream.range(0, lines.size())
                            .mapToObj(index -> String.format(
                                            Locale.ROOT,
                                            "%s%4d  %s",
                                            read.firstLine() + index
                                                            == read.frame().line()
                                                    ? ">"
                                                    : " ",
                                            read.firstLine() + index,
                                            lines.get(index))
                                    .stripTrailing());
                })
                .toList();
    }
}
