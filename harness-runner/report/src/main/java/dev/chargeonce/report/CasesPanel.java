package dev.chargeonce.report;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.history.Cell;
import dev.chargeonce.history.Event.CasePlanned;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.verdict.Judgement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The coverage grid, with the violated rows and columns first, and the cases behind its cells. */
record CasesPanel(List<Glossary.Term> actions, List<Row> grid, List<Group> groups) {
    private static final List<String> WORST_FIRST = List.of("violated", "inconclusive", "held", "untried");

    record Row(String step, List<GridCell> cells) {}

    /** It leads to its findings if it has any, and else to the {@code anchor} of its cases. */
    record GridCell(@Nullable String anchor, String state, List<String> counts, List<Integer> findings, String title) {
        static final GridCell EMPTY = new GridCell(null, "", List.of(), List.of(), "");
    }

    record CaseLine(String state, String title, String detail, List<Integer> findings) {}

    record Group(String anchor, String title, String state, String size, List<CaseLine> lines) {}

    static CasesPanel of(Judgement judgement, List<Finding> findings, Coverage coverage) {
        Map<String, Group> groups = groups(judgement, findings);
        List<String> actions = coverage.actions().stream()
                .sorted(Comparator.comparing(action -> coverage.byStep().keySet().stream()
                        .noneMatch(step -> coverage.at(step, action).violated() > 0)))
                .toList();
        List<Row> grid = coverage.byStep().keySet().stream()
                .map(step -> new Row(
                        step,
                        actions.stream()
                                .map(action -> cell(groups.get(titleOf(action, step)), coverage.at(step, action)))
                                .toList()))
                .sorted(Comparator.comparing(row -> row.cells.stream().allMatch(cell -> cell.findings.isEmpty())))
                .toList();
        return new CasesPanel(actions.stream().map(Glossary::ofFault).toList(), grid, List.copyOf(groups.values()));
    }

    private static GridCell cell(@Nullable Group group, Coverage.Tally tally) {
        if (group == null) {
            return GridCell.EMPTY;
        }
        return new GridCell(
                group.anchor,
                group.state,
                tally.inWords(),
                group.lines.stream()
                        .flatMap(line -> line.findings.stream())
                        .distinct()
                        .sorted()
                        .toList(),
                group.title + ": " + String.join(", ", tally.inWords()));
    }

    /** A group for each cell of the grid, and one for each scenario whose cases have no cell. */
    private static Map<String, Group> groups(Judgement judgement, List<Finding> findings) {
        Map<String, SortedSet<Integer>> findingsOfCase = findingsOfEachCase(judgement, findings);
        Map<String, List<CaseLine>> lines = new LinkedHashMap<>();
        BiConsumer<String, CaseLine> add = (title, line) ->
                lines.computeIfAbsent(title, any -> new ArrayList<>()).add(line);
        for (Judgement.CaseVerdict each : judgement.cases()) {
            CasePlanned planned = each.planned();
            String detail = Stream.concat(each.violations().stream().map(Violation::claim), each.doubts().stream())
                    .findFirst()
                    .orElse("");
            add.accept(
                    titleOf(planned.cell(), planned.scenario()),
                    new CaseLine(
                            each.outcome().label(),
                            planned.name(),
                            detail,
                            List.copyOf(findingsOfCase.getOrDefault(planned.name(), new TreeSet<>()))));
        }
        LeftOutCases.in(judgement.history())
                .forEach(left -> add.accept(
                        titleOf(left.cell(), "not run"),
                        new CaseLine("untried", left.name(), LeftOutCases.why(left.reason()), List.of())));
        Map<String, Group> groups = new LinkedHashMap<>();
        lines.forEach((title, own) -> {
            own.sort(Comparator.comparingInt(line -> WORST_FIRST.indexOf(line.state)));
            String size = Pages.count(own.size(), "case");
            groups.put(title, new Group("cases-" + groups.size(), title, own.get(0).state, size, own));
        });
        return groups;
    }

    private static Map<String, SortedSet<Integer>> findingsOfEachCase(Judgement judgement, List<Finding> findings) {
        Map<Violation, CasePlanned> caseOf = judgement.caseOfEachViolation();
        Map<String, SortedSet<Integer>> numbers = new HashMap<>();
        findings.forEach(finding -> finding.violations()
                .forEach(violation -> numbers.computeIfAbsent(
                                requireNonNull(caseOf.get(violation)).name(), any -> new TreeSet<>())
                        .add(finding.number())));
        return numbers;
    }

    private static String titleOf(@Nullable Cell cell, String otherwise) {
        return cell == null ? otherwise : titleOf(cell.action(), cell.step().toString());
    }

    private static String titleOf(String action, String step) {
        return action + " at " + step;
    }
}
