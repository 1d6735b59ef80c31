package dev.chargeonce.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.chargeonce.explain.Explainer;
import dev.chargeonce.explain.Explanation;
import dev.chargeonce.explore.Shrinker;
import dev.chargeonce.history.Event.CasePlanned;
import dev.chargeonce.history.Event.Exploring;
import dev.chargeonce.history.Event.FaultFired;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.Event.Shrunk;
import dev.chargeonce.history.History;
import dev.chargeonce.history.RealTime;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.verdict.Cause;
import dev.chargeonce.verdict.Causes;
import dev.chargeonce.verdict.Judgement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Violations that have one cause.
 *
 * @param violations the clearest first
 * @param planned the case of the clearest
 * @param replay a scenario file that brings it about again
 * @param where the service and step at which its orders went wrong; empty if no step is to blame
 */
public record Finding(
        int number,
        List<Violation> violations,
        CasePlanned planned,
        String replay,
        String where,
        Explanation explanation) {
    /** Numbered in the order of the cases, the shrunk ones first, so that judging a stored run again names the same files. */
    public static List<Finding> allIn(Judgement judgement) {
        History history = judgement.history();
        Map<Violation, CasePlanned> caseOf = judgement.caseOfEachViolation();
        Map<String, String> shrunk = history.all(Shrunk.class).stream()
                .collect(toMap(Shrunk::witness, Shrunk::replay, (first, any) -> first));
        // Each named scenario must be able to tell of its own findings. An exploration has no such parts.
        boolean whole =
                !history.all(Exploring.class).isEmpty() || judgement.metrics().isPresent();
        Causes causes = judgement.causes();
        Explainer explainer = new Explainer(history, causes);
        List<String> properties = List.copyOf(judgement.properties().keySet());
        Comparator<Violation> clearest = Comparator.comparing((Violation each) ->
                        !requireNonNull(caseOf.get(each)).actions().isEmpty())
                .thenComparing(each -> !shrunk.containsKey(causes.ownCase(each)))
                .thenComparing(each -> !causes.isFromOwnFault(each))
                .thenComparing(each -> properties.indexOf(each.property()))
                .thenComparing(each -> storyOf(history, each)
                        .filter(story -> !story.all(FaultFired.class).isEmpty())
                        .isEmpty())
                .thenComparing(each -> storyOf(history, each)
                        .filter(story -> story.opened().expected() == Standing.PAID)
                        .isEmpty());
        List<Finding> findings = new ArrayList<>();
        judgement.violations().stream()
                .collect(groupingBy(
                        each -> whole ? "" : requireNonNull(caseOf.get(each)).scenario(), LinkedHashMap::new, toList()))
                .values()
                .forEach(part -> joinThoseOfOneLine(causes.group(part), clearest, explainer).stream()
                        .sorted(Comparator.comparing(cause -> cause.stream()
                                .map(each -> requireNonNull(caseOf.get(each)))
                                .noneMatch(planned -> shrunk.containsKey(planned.name())
                                        && planned.scenario().equals(Shrinker.SCENARIO))))
                        .forEach(cause -> {
                            List<Violation> sorted =
                                    cause.stream().sorted(clearest).toList();
                            CasePlanned planned = requireNonNull(caseOf.get(sorted.get(0)));
                            findings.add(new Finding(
                                    findings.size() + 1,
                                    sorted,
                                    planned,
                                    shrunk.getOrDefault(planned.name(), planned.replay()),
                                    where(sorted, causes),
                                    explainer.explain(sorted)));
                        }));
        return findings;
    }

    /** One mistake at one line is one bug, by whichever ways the orders came to it. */
    private static List<List<Violation>> joinThoseOfOneLine(
            List<List<Violation>> groups, Comparator<Violation> clearest, Explainer explainer) {
        Map<Object, List<Violation>> joined = new LinkedHashMap<>();
        for (List<Violation> group : groups) {
            Explanation explanation =
                    explainer.explain(group.stream().sorted(clearest).toList());
            Object bug = explanation
                    .diagnosis()
                    .flatMap(found -> explanation
                            .source()
                            .<Object>map(source -> List.of(
                                    found.mistake(),
                                    found.service(),
                                    source.place().frame())))
                    .orElse(group);
            joined.computeIfAbsent(bug, any -> new ArrayList<>()).addAll(group);
        }
        return List.copyOf(joined.values());
    }

    private static String where(List<Violation> sorted, Causes causes) {
        Cause main = causes.of(sorted.get(0));
        List<String> others = sorted.stream()
                .map(causes::of)
                .filter(other -> other.what().equals(main.what()) && other.scope() != Cause.Scope.STEP)
                .map(other -> other.service() + " " + other.step())
                .distinct()
                .skip(1)
                .toList();
        return main.sentence() + (others.isEmpty() ? "" : "; likewise " + String.join(", ", others));
    }

    static Optional<Story> storyOf(History history, Violation violation) {
        return Optional.ofNullable(violation.key()).map(history::story);
    }

    public Violation clearest() {
        return violations.get(0);
    }

    /** The clearest violation of each property. */
    public List<Violation> byProperty() {
        return List.copyOf(violations.stream()
                .collect(toMap(Violation::property, each -> each, (first, any) -> first, LinkedHashMap::new))
                .values());
    }

    /** When the first round that had one of these violations ended, in real time. */
    long firstShownMs(History history) {
        return violations.stream()
                .mapToLong(violation -> Math.max(
                        violation.atMs(),
                        storyOf(history, violation)
                                .flatMap(story ->
                                        story.all(RoundEnded.class).stream().findFirst())
                                .map(RoundEnded::atMs)
                                .orElse(0L)))
                .map(new RealTime(history)::of)
                .min()
                .orElseThrow();
    }

    /** How many faults bring it about; missing if no one case was shown to. */
    @Nullable
    Integer faults() {
        return replay.startsWith("about: " + Shrinker.WHOLE_ROUND)
                ? null
                : planned.actions().size();
    }

    /** No case is blamed unless it has failed alone. */
    String caseLine() {
        return faults() == null ? "none failed alone; it showed in the round of " + planned.name() : planned.name();
    }

    public String replayPath() {
        return "replays/" + number + ".yaml";
    }
}
