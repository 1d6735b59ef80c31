package dev.chargeonce.report;

import dev.chargeonce.history.Event.Money;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Labels;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.runfolder.RunFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The evidence for one finding: a sentence, a diagram of its key, both sets of books, and the logs. */
record FindingPanel(
        int number,
        String property,
        String claim,
        List<Violation> also,
        String caseName,
        String where,
        String breadth,
        @Nullable Diagram diagram,
        List<Entry> ledger,
        List<Entry> books,
        List<LogExcerpts.Excerpt> logs,
        String command,
        String replay) {

    /** A page must stay small, whatever a broken system did in a night. The rest have their sentence and replay. */
    private static final int MOST_WITH_EVIDENCE = 25;

    record Entry(String what, String amount, String detail) {}

    static List<FindingPanel> allOf(List<Finding> findings, TextReport text) throws IOException {
        IdentityHashMap<Finding, Story> stories = new IdentityHashMap<>();
        findings.stream()
                .limit(MOST_WITH_EVIDENCE)
                .forEach(finding -> Finding.storyOf(text.judgement().history(), finding.clearest())
                        .ifPresent(story -> stories.put(finding, story)));
        LogExcerpts logs = new LogExcerpts(new RunFolder(text.folder()).logs(), stories.values());
        List<FindingPanel> panels = new ArrayList<>();
        for (Finding finding : findings) {
            Optional<Story> story = Optional.ofNullable(stories.get(finding));
            panels.add(new FindingPanel(
                    finding.number(),
                    finding.clearest().property(),
                    StringUtils.capitalize(finding.clearest().claim()) + ".",
                    finding.byProperty().stream().skip(1).toList(),
                    finding.caseLine(),
                    finding.where(),
                    "Seen " + Headline.times(finding.violations().size()),
                    story.map(Diagram::of).orElse(null),
                    story.map(FindingPanel::ledger).orElse(List.of()),
                    story.map(FindingPanel::books).orElse(List.of()),
                    story.isPresent() ? logs.of(story.get()) : List.of(),
                    text.replayCommand(finding),
                    finding.replay()));
        }
        return panels;
    }

    private static List<Entry> ledger(Story story) {
        return story.all(Money.class).stream()
                .map(money -> new Entry(
                        Labels.of(money.kind()),
                        money.amount().isZero() ? "" : story.show(money),
                        Timeline.outcome(money)))
                .toList();
    }

    private static List<Entry> books(Story story) {
        List<Entry> rows = new ArrayList<>();
        story.last(Observed.class).ifPresent(observed -> {
            observed.orders().forEach(order -> rows.add(new Entry("order", "", order.status())));
            observed.payments().forEach(amount -> rows.add(new Entry("payment", story.show(amount), "")));
            observed.refunds().forEach(amount -> rows.add(new Entry("refund", story.show(amount), "")));
            observed.effects()
                    .forEach((name, count) ->
                            rows.add(new Entry(name, "", "done " + count.done() + ", undone " + count.undone())));
        });
        return rows;
    }
}
