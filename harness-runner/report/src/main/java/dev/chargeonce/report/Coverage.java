package dev.chargeonce.report;

import static java.util.stream.Collectors.joining;

import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.kind.FaultKinds;
import dev.chargeonce.history.Cell;
import dev.chargeonce.history.Event.LeftOut;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which action was tried at which step, over all flows and occurrences, once and lasting. */
record Coverage(SortedMap<String, Map<String, Tally>> byStep, List<String> actions) {
    /** {@code same} are the lasting cases that could only have been their single ones again. */
    record Tally(int held, int violated, int inconclusive, int same, int untried) {
        static final Tally NONE = new Tally(0, 0, 0, 0, 0);

        static Tally of(Outcome outcome) {
            return new Tally(
                    outcome == Outcome.HELD ? 1 : 0,
                    outcome == Outcome.VIOLATED ? 1 : 0,
                    outcome == Outcome.INCONCLUSIVE ? 1 : 0,
                    0,
                    0);
        }

        Tally plus(Tally other) {
            return new Tally(
                    held + other.held,
                    violated + other.violated,
                    inconclusive + other.inconclusive,
                    same + other.same,
                    untried + other.untried);
        }

        boolean neverFired() {
            return untried > 0 && held + violated == 0;
        }

        /** Reads as "1 violated", "2 held". */
        List<String> inWords() {
            return Stream.of(
                            violated + " violated",
                            inconclusive + " in doubt",
                            held + " held",
                            untried + " untried",
                            (held + violated + inconclusive + untried == 0 ? same : 0) + " needless")
                    .filter(count -> !count.startsWith("0"))
                    .toList();
        }

        String mark() {
            if (equals(NONE)) {
                return ".";
            }
            return (held + violated) + (violated > 0 ? "!" : inconclusive > 0 ? "?" : untried > 0 ? "+" : "");
        }
    }

    static Coverage of(Judgement judgement) {
        SortedMap<String, Map<String, Tally>> byStep = new TreeMap<>();
        BiConsumer<@Nullable Cell, Tally> count = (cell, tally) -> {
            if (cell != null) {
                byStep.computeIfAbsent(cell.step().toString(), any -> new HashMap<>())
                        .merge(cell.action(), tally, Tally::plus);
            }
        };
        judgement.cases().forEach(each -> count.accept(each.planned().cell(), Tally.of(each.outcome())));
        judgement
                .history()
                .all(LeftOut.class)
                .forEach(left -> count.accept(
                        left.cell(),
                        left.reason() == LeftOut.Reason.SAME ? new Tally(0, 0, 0, 1, 0) : new Tally(0, 0, 0, 0, 1)));
        return new Coverage(
                byStep,
                FaultKinds.ALL.stream()
                        .map(FaultKind::label)
                        .filter(action -> byStep.values().stream().anyMatch(row -> row.containsKey(action)))
                        .toList());
    }

    Tally at(String step, String action) {
        return byStep.getOrDefault(step, Map.of()).getOrDefault(action, Tally.NONE);
    }

    /** An action's two words stand one above the other, which keeps the columns narrow. */
    String asText() {
        if (byStep.isEmpty()) {
            return "";
        }
        List<String> lines = new ArrayList<>();
        lines.add(row(action -> action.contains("-") ? action.split("-", 2)[0] : "", ""));
        lines.add(row(action -> action.substring(action.indexOf('-') + 1), "step"));
        byStep.keySet().forEach(step -> lines.add(row(action -> at(step, action).mark(), step)));
        lines.add(
                "Cases that fired, over all flows.  ! violated  ? one proved nothing  + more left untried  . does not apply");
        return String.join("\n", lines);
    }

    private String row(UnaryOperator<String> cell, String step) {
        return actions.stream()
                .map(action -> String.format(
                        Locale.ROOT,
                        "%" + Math.max(5, action.length() - action.indexOf('-') - 1) + "s",
                        cell.apply(action)))
                .collect(joining(" ", "", "  " + step))
                .stripTrailing();
    }
}
