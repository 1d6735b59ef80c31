package dev.chargeonce.verdict;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.history.Event.CasePlanned;
import dev.chargeonce.history.Event.Killed;
import dev.chargeonce.history.Event.LeftOut;
import dev.chargeonce.history.Event.RunEnded;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Labels;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Property;
import dev.chargeonce.properties.Verdict;
import dev.chargeonce.properties.Violation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Applies every property and the rules of evidence to a history. */
public final class Judge {
    public static final String CUT_SHORT = "the run was cut short";

    private Judge() {}

    /** Judges a whole run. */
    public static Judgement judge(History history) {
        return judge(history, history.all(RunEnded.class).isEmpty() ? List.of(CUT_SHORT) : List.of());
    }

    /** Judges a run that is still going on. A later duplicate can still turn held into violated. */
    public static Judgement judgeSoFar(History history) {
        return judge(history, List.of());
    }

    private static Judgement judge(History history, List<String> knownDoubts) {
        Map<String, Verdict> verdicts = new LinkedHashMap<>();
        Map<String, String> notChecked = new LinkedHashMap<>();
        for (Property property : Property.allFor(history.means())) {
            property.lacks(history.means())
                    .ifPresentOrElse(
                            lacking -> notChecked.put(property.name(), "the system file declares no " + lacking),
                            () -> verdicts.put(property.name(), property.check(history)));
        }
        List<String> doubts = new ArrayList<>(RunEvidence.doubts(history));
        doubts.addAll(knownDoubts);
        List<Violation> violations = new ArrayList<>();
        verdicts.forEach((name, verdict) -> {
            if (verdict instanceof Verdict.Violated violated) {
                violations.addAll(violated.violations());
            } else if (verdict instanceof Verdict.Inconclusive inconclusive && doubts.isEmpty()) {
                doubts.add(name + ": " + inconclusive.reason());
            }
        });
        return new Judgement(
                history,
                verdicts,
                notChecked,
                cases(history, violations),
                doubts,
                nearMisses(history),
                new Judgement.Totals(
                        history.stories().size(), history.all(Killed.class).size(), history.lengthMs()),
                Optional.empty());
    }

    private static List<Judgement.CaseVerdict> cases(History history, List<Violation> violations) {
        Map<String, List<Story>> stories = history.stories().stream()
                .collect(groupingBy(story -> story.opened().caseName()));
        NavigableMap<Long, String> caseByTime = new TreeMap<>();
        history.stories()
                .forEach(story ->
                        caseByTime.put(story.opened().atMs(), story.opened().caseName()));
        Map<String, List<Violation>> broken = violations.stream().collect(groupingBy(violation -> {
            if (violation.key() != null) {
                return history.story(violation.key()).opened().caseName();
            }
            // With no key to go by, it is charged to the case that had begun last.
            return Optional.ofNullable(caseByTime.floorEntry(violation.atMs()))
                    .map(Map.Entry::getValue)
                    .orElseGet(() -> history.cases().stream()
                            .map(CasePlanned::name)
                            .findFirst()
                            .orElse(""));
        }));
        Set<String> leftOut =
                history.all(LeftOut.class).stream().map(LeftOut::name).collect(toSet());
        return history.cases().stream()
                .filter(planned -> !leftOut.contains(planned.name()) || broken.containsKey(planned.name()))
                .map(planned -> {
                    var evidence = new CaseEvidence(planned, stories.getOrDefault(planned.name(), List.of()));
                    return new Judgement.CaseVerdict(
                            planned,
                            evidence.fired(),
                            broken.getOrDefault(planned.name(), List.of()),
                            evidence.doubts());
                })
                .toList();
    }

    private static List<String> nearMisses(History history) {
        return history.stories().stream()
                .flatMap(story -> story.nearMisses().stream()
                        .map(miss -> "order " + story.key() + " tried a " + Labels.of(miss.kind()) + " of "
                                + miss.amount() + " that only the gateway stopped: " + miss.stoppedBy()))
                .distinct()
                .toList();
    }
}
