package dev.chargeonce.report;

import static java.util.stream.Collectors.joining;

import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.kind.FaultKinds;
import dev.chargeonce.history.Event.RunStarted;
import dev.chargeonce.history.History;
import dev.chargeonce.properties.Verdict;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What {@code report.html} shows of a run. */
record RunPage(
        String verdict,
        String sentence,
        String subject,
        String variables,
        List<Fact> facts,
        List<PropertyLine> properties,
        List<String> doubts,
        List<String> remarks,
        List<FindingPanel> findings,
        GapsPanel gaps,
        @Nullable SoakPanel soak,
        CasesPanel cases,
        List<Glossary.Term> faults) {

    private static final int MOST_DOUBTS = 30;

    record Fact(String label, String value) {}

    record PropertyLine(String verdict, String name, String meaning, String detail) {}

    static String of(Judgement judgement, Path folder) throws IOException {
        History history = judgement.history();
        List<Finding> findings = Finding.allIn(judgement);
        Coverage coverage = Coverage.of(judgement);
        GapsPanel gaps = GapsPanel.of(judgement, coverage);
        RunPage page = new RunPage(
                judgement.outcome().label(),
                sentence(judgement, findings),
                Headline.commandOf(history) + " " + history.run().system(),
                history.run().variables().entrySet().stream()
                        .map(Object::toString)
                        .collect(joining(" · ")),
                facts(judgement, gaps),
                properties(judgement),
                doubts(judgement),
                Stream.of(
                                ClockRemarks.sentence(history).stream().toList(),
                                Headline.known(judgement),
                                Headline.exits(history),
                                judgement.nearMisses())
                        .flatMap(lines -> lines.stream().limit(MOST_DOUBTS))
                        .toList(),
                FindingPanel.allOf(findings, judgement, folder),
                gaps,
                judgement.metrics().map(SoakPanel::of).orElse(null),
                CasesPanel.of(judgement, findings, coverage),
                faults(history, coverage));
        return Pages.render("run", page, page.soak != null);
    }

    private static String sentence(Judgement judgement, List<Finding> findings) {
        return switch (judgement.outcome()) {
            case HELD ->
                "Every property that could be checked held for all "
                        + Pages.count(judgement.totals().keys(), "order")
                        + (judgement.known().isEmpty() ? "." : ", known findings aside.");
            case VIOLATED ->
                StringUtils.capitalize(findings.get(0).clearest().claim()) + "."
                        + (findings.size() > 1 ? " That is one of " + findings.size() + " findings." : "");
            case INCONCLUSIVE -> "No violation was seen, but the run lacks the evidence to say that there is none.";
        };
    }

    private static List<Fact> facts(Judgement judgement, GapsPanel gaps) {
        RunStarted run = judgement.history().run();
        List<Fact> facts = new ArrayList<>();
        Optional.ofNullable(run.began()).ifPresent(began -> facts.add(new Fact("Began (UTC)", Pages.date(began))));
        facts.addAll(List.of(
                new Fact("Orders", Pages.count(judgement.totals().keys())),
                new Fact("Planned cases tried", gaps.share()),
                new Fact("Kills", Pages.count(judgement.totals().kills())),
                new Fact("Time", Pages.seconds(judgement.totals().lengthMs() / 1e3)),
                new Fact("Runtime", run.runtime()),
                new Fact("Seed", String.valueOf(run.seed()))));
        ClockRemarks.systemTime(judgement.totals()).ifPresent(time -> facts.add(new Fact("The system's time", time)));
        Optional.ofNullable(run.commit()).ifPresent(commit -> facts.add(new Fact("Commit", commit)));
        return facts;
    }

    private static List<PropertyLine> properties(Judgement judgement) {
        return Headline.properties(judgement).stream()
                .map(line -> new PropertyLine(
                        line.verdict(), line.name(), Glossary.ofProperty(line.name()), detailOf(line, judgement)))
                .toList();
    }

    private static String detailOf(Headline.PropertyLine line, Judgement judgement) {
        Verdict verdict = judgement.properties().get(line.name());
        if (verdict instanceof Verdict.Violated violated) {
            return FindingPanel.breadth(violated.violations(), judgement);
        }
        return verdict instanceof Verdict.Held held && held.unit().equals("keys")
                ? Pages.count(held.checked(), "order")
                : line.detail();
    }

    private static List<String> doubts(Judgement judgement) {
        Stream<String> ofCases = judgement.cases().stream()
                .filter(each -> each.outcome() == Outcome.INCONCLUSIVE && judgement.outcome() == Outcome.INCONCLUSIVE)
                .map(each -> each.planned().name() + ": " + each.doubts().get(0));
        return Stream.concat(judgement.doubts().stream(), ofCases)
                .limit(MOST_DOUBTS)
                .toList();
    }

    /** Those that the page names anywhere. */
    private static List<Glossary.Term> faults(History history, Coverage coverage) {
        return FaultKinds.ALL.stream()
                .map(FaultKind::label)
                .filter(action -> coverage.actions().contains(action)
                        || history.cases().stream()
                                .anyMatch(planned -> planned.actions().contains(action)))
                .map(Glossary::ofFault)
                .toList();
    }
}
