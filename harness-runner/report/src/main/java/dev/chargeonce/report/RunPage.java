package dev.chargeonce.report;

import static java.util.stream.Collectors.joining;

import dev.chargeonce.history.Cell;
import dev.chargeonce.history.Event.RunStarted;
import dev.chargeonce.history.Event.Skipped;
import dev.chargeonce.history.History;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What {@code report.html} shows of a run. */
record RunPage(
        String verdict,
        String sentence,
        String system,
        List<Fact> facts,
        List<Headline.PropertyLine> properties,
        List<String> doubts,
        List<String> notChecked,
        List<String> remarks,
        List<FindingPanel> findings,
        @Nullable SoakPanel soak,
        List<String> actions,
        List<Row> grid,
        List<CaseGroup> groups) {

    private static final int MOST_DOUBTS = 30;

    record Fact(String label, String value) {}

    record Row(String step, List<GridCell> cells) {}

    record GridCell(@Nullable String anchor, String state, String mark, String title) {}

    record CaseLine(String state, String title, String detail) {}

    record CaseGroup(String anchor, String title, String state, int size, List<CaseLine> lines) {}

    static String of(Judgement judgement, Path folder) throws IOException {
        History history = judgement.history();
        List<Finding> findings = Finding.allIn(judgement);
        Coverage coverage = Coverage.of(judgement);
        Map<String, CaseGroup> groups = groups(judgement);
        RunPage page = new RunPage(
                judgement.outcome().label(),
                sentence(judgement, findings)
                        + ClockRemarks.sentence(history)
                                .map(clock -> " " + clock)
                                .orElse(""),
                Headline.commandOf(history) + " " + history.run().system()
                        + history.run().variables().entrySet().stream()
                                .map(variable -> " · " + variable)
                                .collect(joining()),
                facts(judgement),
                Headline.properties(judgement),
                doubts(judgement),
                Stream.of(
                                judgement.notChecked().entrySet().stream()
                                        .map(lack -> lack.getKey() + ": " + lack.getValue()),
                                history.all(Skipped.class).stream()
                                        .map(skipped -> skipped.scenario() + ": " + skipped.why()),
                                ClockRemarks.notChecked(history).stream(),
                                LeftOutCases.summary(history).stream())
                        .flatMap(Function.identity())
                        .toList(),
                Stream.of(Headline.known(judgement), Headline.exits(history), judgement.nearMisses())
                        .flatMap(lines -> lines.stream().limit(MOST_DOUBTS))
                        .toList(),
                FindingPanel.allOf(findings, new TextReport(judgement, folder)),
                judgement.metrics().map(SoakPanel::of).orElse(null),
                coverage.actions(),
                coverage.byStep().keySet().stream()
                        .map(step -> row(step, coverage, groups))
                        .toList(),
                List.copyOf(groups.values()));
        return Pages.render("run", page, page.soak != null);
    }

    private static String sentence(Judgement judgement, List<Finding> findings) {
        return switch (judgement.outcome()) {
            case HELD ->
                "Every property that could be checked held for all "
                        + Pages.count(judgement.totals().keys()) + " keys"
                        + (judgement.known().isEmpty() ? "." : ", known findings aside.");
            case VIOLATED ->
                StringUtils.capitalize(findings.get(0).clearest().claim()) + "."
                        + (findings.size() > 1 ? " That is one of " + findings.size() + " findings." : "");
            case INCONCLUSIVE -> "No violation was seen, but the run lacks the evidence to say that there is none.";
        };
    }

    private static List<Fact> facts(Judgement judgement) {
        RunStarted run = judgement.history().run();
        List<Judgement.CaseVerdict> faulted = judgement.cases().stream()
                .filter(each -> !each.planned().actions().isEmpty())
                .toList();
        List<Fact> facts = new ArrayList<>(List.of(
                new Fact("Keys", Pages.count(judgement.totals().keys())),
                new Fact(
                        "Cases fired",
                        Pages.count(faulted.stream()
                                        .filter(Judgement.CaseVerdict::fired)
                                        .count()) + " of " + Pages.count(faulted.size())),
                new Fact("Kills", Pages.count(judgement.totals().kills())),
                new Fact("Time", Pages.seconds(judgement.totals().lengthMs() / 1e3)),
                new Fact("Runtime", run.runtime()),
                new Fact("Seed", String.valueOf(run.seed()))));
        ClockRemarks.systemTime(judgement.totals()).ifPresent(time -> facts.add(new Fact("The system's time", time)));
        Optional.ofNullable(run.commit()).ifPresent(commit -> facts.add(new Fact("Commit", commit)));
        return facts;
    }

    private static List<String> doubts(Judgement judgement) {
        Stream<String> ofCases = judgement.cases().stream()
                .filter(each -> each.outcome() == Outcome.INCONCLUSIVE && judgement.outcome() == Outcome.INCONCLUSIVE)
                .map(each -> each.planned().name() + ": " + each.doubts().get(0));
        return Stream.concat(judgement.doubts().stream(), ofCases)
                .limit(MOST_DOUBTS)
                .toList();
    }

    private static Row row(String step, Coverage coverage, Map<String, CaseGroup> groups) {
        return new Row(
                step,
                coverage.actions().stream()
                        .map(action -> {
                            CaseGroup group = groups.get(action + " at " + step);
                            return group == null
                                    ? new GridCell(null, "", "", "")
                                    : new GridCell(
                                            group.anchor,
                                            group.state,
                                            coverage.at(step, action).mark(),
                                            group.title + ": " + group.state);
                        })
                        .toList());
    }

    /** A group for each cell of the grid, and one for each scenario whose cases have no cell. */
    private static Map<String, CaseGroup> groups(Judgement judgement) {
        Map<String, List<CaseLine>> lines = new LinkedHashMap<>();
        BiConsumer<String, CaseLine> add = (title, line) ->
                lines.computeIfAbsent(title, any -> new ArrayList<>()).add(line);
        judgement
                .cases()
                .forEach(each -> add.accept(
                        titleOf(each.planned().cell(), each.planned().scenario()),
                        new CaseLine(
                                each.outcome().label(),
                                each.planned().name(),
                                Stream.concat(each.violations().stream().map(Violation::claim), each.doubts().stream())
                                        .findFirst()
                                        .orElse(""))));
        LeftOutCases.in(judgement.history())
                .forEach(left -> add.accept(
                        titleOf(left.cell(), "not run"),
                        new CaseLine("untried", left.name(), LeftOutCases.why(left.reason()))));
        Map<String, CaseGroup> groups = new LinkedHashMap<>();
        lines.forEach((title, own) -> {
            String worst = Stream.of("violated", "inconclusive", "held")
                    .filter(state -> own.stream().anyMatch(line -> line.state.equals(state)))
                    .findFirst()
                    .orElse("untried");
            groups.put(title, new CaseGroup("cases-" + groups.size(), title, worst, own.size(), own));
        });
        return groups;
    }

    private static String titleOf(@Nullable Cell cell, String otherwise) {
        return cell == null ? otherwise : cell.action() + " at " + cell.step();
    }
}
