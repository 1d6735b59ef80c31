package dev.chargeonce.report;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.explore.Shrinker;
import dev.chargeonce.history.Event.Exploring;
import dev.chargeonce.history.Event.LeftOut;
import dev.chargeonce.history.Event.RunStarted;
import dev.chargeonce.history.Event.Skipped;
import dev.chargeonce.history.Event.Trouble;
import dev.chargeonce.history.History;
import dev.chargeonce.history.StepName;
import dev.chargeonce.scenario.Catalogue;
import dev.chargeonce.verdict.Judge;
import dev.chargeonce.verdict.Judgement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** How much of its plan a run tried, what it says nothing of, and how to try the rest. */
record GapsPanel(
        long tried,
        long planned,
        boolean endedEarly,
        List<String> reasons,
        List<Gap> gaps,
        List<String> notTried,
        List<String> notChecked,
        List<String> notApplicable,
        List<Next> next) {
    private static final int MOST_GAPS = 6;

    /** A step at which cases were left untried. {@code never} lists the faults that did not strike it once. */
    record Gap(String step, boolean movesMoney, int untried, String never) {}

    record Next(String purpose, String command) {}

    static GapsPanel of(Judgement judgement, Coverage coverage) {
        History history = judgement.history();
        // The tries that shrink a finding were no part of the plan.
        List<Judgement.CaseVerdict> faulted = judgement.cases().stream()
                .filter(each -> !each.planned().actions().isEmpty()
                        && !each.planned().scenario().equals(Shrinker.SCENARIO))
                .toList();
        Set<String> fired = faulted.stream()
                .filter(Judgement.CaseVerdict::fired)
                .map(each -> each.planned().name())
                .collect(toSet());
        // A case that was given up may have fired after all, and is judged anyway if its order went wrong.
        List<LeftOut> leftOut = LeftOutCases.in(history).stream()
                .filter(left -> !fired.contains(left.name()))
                .toList();
        Set<String> judged = faulted.stream().map(each -> each.planned().name()).collect(toSet());
        long unjudged = leftOut.stream()
                .filter(left -> left.reason() != LeftOut.Reason.SAME && !judged.contains(left.name()))
                .mapToLong(LeftOut::count)
                .sum();
        return new GapsPanel(
                fired.size(),
                faulted.size() + unjudged,
                endedEarly(judgement),
                LeftOutCases.summary(leftOut),
                gaps(history, coverage),
                Untested.notTried(judgement).stream()
                        .map(text -> StringUtils.capitalize(text.replace("`", "")))
                        .toList(),
                Untested.notChecked(judgement).stream()
                        .map(name -> judgement.notChecked().containsKey(name)
                                ? Glossary.ofProperty(name) + " (" + name + "): "
                                        + judgement.notChecked().get(name)
                                : StringUtils.capitalize(name))
                        .toList(),
                history.all(Skipped.class).stream()
                        .map(skipped -> skipped.scenario() + ": " + skipped.why())
                        .toList(),
                next(judgement));
    }

    /** Such a history does not have the rest of the plan. */
    private static boolean endedEarly(Judgement judgement) {
        return judgement.doubts().contains(Judge.CUT_SHORT)
                || !judgement.history().all(Trouble.class).isEmpty();
    }

    /** Rounded down, so that only all of them read as 100%. */
    String share() {
        if (endedEarly) {
            return Pages.count(tried) + ", before the run ended early";
        }
        String counts = Pages.count(tried) + " of " + Pages.count(planned);
        if (tried == planned) {
            return counts;
        }
        long percent = tried * 100 / planned;
        return counts + " (" + (percent == 0 && tried > 0 ? "under 1" : percent) + "%)";
    }

    /** Steps that move money come first, and then those with the most left to try. */
    private static List<Gap> gaps(History history, Coverage coverage) {
        Set<String> moneySteps = history.all(Exploring.class).stream()
                .flatMap(exploring -> Stream.ofNullable(exploring.moneySteps()))
                .flatMap(List::stream)
                .map(StepName::toString)
                .collect(toSet());
        return coverage.byStep().entrySet().stream()
                .map(row -> new Gap(
                        row.getKey(),
                        moneySteps.contains(row.getKey()),
                        row.getValue().values().stream()
                                .mapToInt(Coverage.Tally::untried)
                                .sum(),
                        coverage.actions().stream()
                                .filter(action ->
                                        coverage.at(row.getKey(), action).neverFired())
                                .collect(joining(", "))))
                .filter(gap -> gap.untried > 0)
                .sorted(Comparator.comparing((Gap gap) -> !gap.movesMoney).thenComparing(gap -> -gap.untried))
                .limit(MOST_GAPS)
                .toList();
    }

    private static List<Next> next(Judgement judgement) {
        History history = judgement.history();
        RunStarted run = history.run();
        List<Next> next = new ArrayList<>();
        if (history.all(Exploring.class).isEmpty()) {
            Set<String> skipped =
                    history.all(Skipped.class).stream().map(Skipped::scenario).collect(toSet());
            if (Catalogue.names().stream()
                    .anyMatch(name -> !judgement.scenarios().contains(name) && !skipped.contains(name))) {
                next.add(new Next("Run every named scenario", Commands.like(run, "run")));
            }
            next.add(new Next("Try every fault at every step", Commands.like(run, "explore")));
        }
        for (Exploring exploring : history.all(Exploring.class)) {
            boolean partial = endedEarly(judgement)
                    || exploring.shards() > 1
                    || Stream.ofNullable(exploring.actionsLeftOut()).anyMatch(actions -> !actions.isEmpty())
                    || LeftOutCases.in(history).stream()
                            .anyMatch(left -> left.reason() == LeftOut.Reason.OVER_BUDGET
                                    || left.reason() == LeftOut.Reason.STOPPED);
            if (partial) {
                next.add(new Next(
                        "Try every single fault, with no budget and no early stop",
                        Commands.like(run, "explore") + " --seed " + run.seed()));
            }
            if (!partial || exploring.depth() > 1) {
                int depth = Math.max(2, exploring.depth());
                next.add(new Next(
                        "Try more cases of up to " + depth + " faults",
                        Commands.like(run, "explore") + " --depth " + depth + " --budget 1h"));
            }
        }
        return next;
    }
}
