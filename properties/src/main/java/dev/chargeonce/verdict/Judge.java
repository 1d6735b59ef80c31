package dev.chargeonce.verdict;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.history.Event.Killed;
import dev.chargeonce.history.Event.LeftOut;
import dev.chargeonce.history.Event.RunEnded;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Labels;
import dev.chargeonce.history.RealTime;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Property;
import dev.chargeonce.properties.Verdict;
import dev.chargeonce.properties.Violation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Applies every property and the rules of evidence to a history. */
public final class Judge {
    public static final String CUT_SHORT = "the run was cut short";

    private final History history;

    private final Map<String, Verdict> verdicts = new LinkedHashMap<>();
    private final Map<String, String> notChecked = new LinkedHashMap<>();
    private final List<Violation> violations = new ArrayList<>();
    private final List<Judgement.KnownViolation> known = new ArrayList<>();

    private Judge(History history) {
        this.history = history;
    }

    /** Judges a whole run. */
    public static Judgement judge(History history) {
        return new Judge(history)
                .judgement(history.all(RunEnded.class).isEmpty() ? List.of(CUT_SHORT) : List.of(), true);
    }

    /** Judges a run that is still going on. A later duplicate can still turn held into violated. */
    public static Judgement judgeSoFar(History history) {
        return new Judge(history).judgement(List.of(), true);
    }

    /** Judges a later interval of a soak, which need not show by itself that the run checks something. */
    public static Judgement judgeInterval(History history) {
        return new Judge(history).judgement(List.of(), false);
    }

    private Judgement judgement(List<String> knownDoubts, boolean needsMinimumEvidence) {
        for (Property property : Property.allFor(history.checkableFacts())) {
            if (!property.concerns(history)
                    && !history.checkableFacts().policy().requiredProperties().contains(property.name())) {
                continue;
            }
            property.lacks(history.checkableFacts())
                    .ifPresentOrElse(
                            lacking -> notChecked.put(property.name(), "the system file declares no " + lacking),
                            () -> check(property));
        }
        List<String> doubts = new ArrayList<>(RunEvidence.doubts(history));
        doubts.addAll(knownDoubts);
        verdicts.forEach((name, verdict) -> {
            if (verdict instanceof Verdict.Inconclusive inconclusive && doubts.isEmpty()) {
                doubts.add(name + ": " + inconclusive.reason());
            }
        });
        history.checkableFacts().policy().requiredProperties().stream()
                .filter(notChecked::containsKey)
                .forEach(name -> doubts.add(name + " is required, but " + notChecked.get(name)));
        List<Judgement.CaseVerdict> cases = cases();
        if (needsMinimumEvidence && doubts.isEmpty() && violations.isEmpty()) {
            doubts.addAll(MinimumEvidence.doubts(history, cases));
        }
        return new Judgement(
                history,
                verdicts,
                notChecked,
                cases,
                doubts,
                nearMisses(),
                known,
                new Judgement.Totals(
                        history.sent().size(),
                        history.all(Killed.class).size(),
                        new RealTime(history).lengthMs(),
                        history.lengthMs()),
                Optional.empty());
    }

    private void check(Property property) {
        Verdict verdict = property.check(history);
        if (verdict instanceof Verdict.NotChecked nothing) {
            notChecked.put(property.name(), nothing.reason());
        } else {
            verdicts.put(property.name(), lessKnown(verdict));
        }
    }

    private Verdict lessKnown(Verdict verdict) {
        if (!(verdict instanceof Verdict.Violated violated)) {
            return verdict;
        }
        List<Violation> fresh = new ArrayList<>();
        for (Violation violation : violated.violations()) {
            String inCase = history.caseOf(violation.key(), violation.atMs());
            history.checkableFacts()
                    .policy()
                    .covering(violation.property(), inCase, violation.claim())
                    .ifPresentOrElse(
                            entry -> known.add(new Judgement.KnownViolation(violation, inCase, entry)),
                            () -> fresh.add(violation));
        }
        violations.addAll(fresh);
        return fresh.isEmpty() ? new Verdict.Known(violated.violations().size()) : new Verdict.Violated(fresh);
    }

    private List<Judgement.CaseVerdict> cases() {
        Map<String, List<Story>> stories = history.stories().stream()
                .collect(groupingBy(story -> story.opened().caseName()));
        Causes causes = new Causes(history, violations);
        Map<String, List<Violation>> broken = violations.stream().collect(groupingBy(causes::caseToBlame));
        Set<String> excused =
                known.stream().map(Judgement.KnownViolation::caseName).collect(toSet());
        Set<String> leftOut =
                history.all(LeftOut.class).stream().map(LeftOut::name).collect(toSet());
        return history.cases().stream()
                .filter(planned -> !leftOut.contains(planned.name()) || broken.containsKey(planned.name()))
                .map(planned -> {
                    var evidence = new CaseEvidence(
                            planned, stories.getOrDefault(planned.name(), List.of()), history.checkableFacts());
                    return new Judgement.CaseVerdict(
                            planned,
                            evidence.fired(),
                            broken.getOrDefault(planned.name(), List.of()),
                            excused.contains(planned.name()) && evidence.fired() ? List.of() : evidence.doubts());
                })
                .toList();
    }

    private List<String> nearMisses() {
        return history.stories().stream()
                .flatMap(story -> story.nearMisses().stream()
                        .map(miss -> "order " + story.key() + " tried a " + Labels.of(miss.kind()) + " of "
                                + story.show(miss) + " that only the gateway stopped: " + miss.stoppedBy()))
                .distinct()
                .toList();
    }
}
