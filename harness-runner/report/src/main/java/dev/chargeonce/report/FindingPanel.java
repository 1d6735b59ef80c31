package dev.chargeonce.report;

import dev.chargeonce.explain.Source;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.runfolder.RunFolder;
import dev.chargeonce.soak.SoakJudge;
import dev.chargeonce.verdict.Judgement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The evidence for one finding: a sentence, both sets of books, a diagram of its order, and the logs. */
record FindingPanel(
        int number,
        String title,
        List<String> sentences,
        @Nullable Code code,
        List<Broken> broken,
        String caseName,
        List<Glossary.Term> faults,
        String where,
        String breadth,
        @Nullable Books books,
        @Nullable Diagram diagram,
        List<LogExcerpts.Excerpt> logs,
        String launcher,
        String replayPath,
        String replay) {

    /** A page must stay small, whatever a broken system did in a night. The rest have their sentence and replay. */
    private static final int MOST_WITH_EVIDENCE = 25;

    /** The line that matters, the lines around it, and its callers. */
    record Code(String place, String excerpt, List<String> callers) {
        static Code of(Source source) {
            return new Code(
                    source.place().toString(),
                    String.join("\n", source.excerpt()),
                    source.callers().stream().map(Object::toString).toList());
        }
    }

    /** A property that the finding breaks. */
    record Broken(String property, String meaning, String claim) {}

    /** The replay files must be in the folder already, as the page shows them as they are. */
    static List<FindingPanel> allOf(List<Finding> findings, Judgement judgement, Path folder) throws IOException {
        History history = judgement.history();
        IdentityHashMap<Finding, Story> stories = new IdentityHashMap<>();
        findings.stream()
                .limit(MOST_WITH_EVIDENCE)
                .forEach(finding ->
                        Finding.storyOf(history, finding.clearest()).ifPresent(story -> stories.put(finding, story)));
        LogExcerpts logs = new LogExcerpts(new RunFolder(folder).logs(), history, stories.values());
        List<FindingPanel> panels = new ArrayList<>();
        for (Finding finding : findings) {
            Optional<Story> story = Optional.ofNullable(stories.get(finding));
            panels.add(new FindingPanel(
                    finding.number(),
                    Glossary.titleOf(finding.clearest().symptom().toString()),
                    finding.explanation().sentences(),
                    finding.explanation().source().map(Code::of).orElse(null),
                    finding.byProperty().stream()
                            .map(each ->
                                    new Broken(each.property(), Glossary.ofProperty(each.property()), each.claim()))
                            .toList(),
                    finding.caseLine(),
                    finding.planned().actions().stream()
                            .distinct()
                            .map(Glossary::ofFault)
                            .toList(),
                    finding.where(),
                    breadth(finding.violations(), judgement),
                    story.map(Books::of).orElse(null),
                    story.map(each -> Diagram.of(each, history)).orElse(null),
                    story.isPresent() ? logs.of(story.get()) : List.of(),
                    Commands.launcher(),
                    finding.replayPath(),
                    Files.readString(folder.resolve(finding.replayPath()))));
        }
        return panels;
    }

    /** Reads as "4 orders". One order may break several properties, and a soak keeps only so many violations of a kind. */
    static String breadth(List<Violation> violations, Judgement judgement) {
        long orders = violations.stream()
                .map(Violation::key)
                .filter(Objects::nonNull)
                .distinct()
                .count();
        if (orders == 0) {
            return "the system as a whole";
        }
        boolean capped = judgement.metrics().isPresent()
                && violations.stream()
                        .anyMatch(one -> judgement.violations().stream()
                                        .filter(other -> other.symptom().equals(one.symptom()))
                                        .count()
                                >= SoakJudge.MOST_KEYS_FOR_EACH_SYMPTOM);
        return (capped ? "at least " : "") + Pages.count(orders, "order");
    }
}
