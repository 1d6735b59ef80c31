package dev.chargeonce.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.explore.Shrinker;
import dev.chargeonce.history.Event.CasePlanned;
import dev.chargeonce.history.Event.LeftOut;
import dev.chargeonce.history.Event.Shrunk;
import dev.chargeonce.input.Document;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Planner;
import dev.chargeonce.plan.Rounds;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.scenario.ScenarioFile;
import dev.chargeonce.scenario.SystemShape;
import dev.chargeonce.store.Recorder;
import dev.chargeonce.verdict.Causes;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Runs the shrinker's candidates as {@code replay} would run their files, and records the smallest that fails. */
final class Shrinking {
    /** Enough for a few tries that each wait out the bound and need a fresh stack. */
    private static final int BUDGET_IN_BOUNDS = 8;

    /** A round that showed a violation: the cases that fired, and those whose own key it broke. */
    record Showing(List<Case> fired, Set<Case> broken, Set<String> symptoms, String violatedCase) {
        static Showing of(List<Violation> cause, List<Case> round, Stages.Played played) {
            Map<Violation, CasePlanned> caseOf = played.glance().caseOfEachViolation();
            List<String> names = cause.stream()
                    .map(each -> requireNonNull(caseOf.get(each)).name())
                    .toList();
            List<Case> fired = round.stream()
                    .filter(played.result().attempts()::containsKey)
                    .toList();
            return new Showing(
                    fired,
                    fired.stream().filter(each -> names.contains(each.name())).collect(toSet()),
                    cause.stream().map(Causes::symptomOf).collect(toSet()),
                    names.get(0));
        }
    }

    private final SystemShape shape;
    private final List<Trace> traces;
    private final Planner planner;
    private final Stages stages;
    private final Recorder recorder;
    private long endMs;
    private int tries;

    Shrinking(SystemShape shape, List<Trace> traces, long seed, Stages stages, Recorder recorder) {
        this.shape = shape;
        this.traces = traces;
        this.planner = new Planner(traces, shape.outboxTables(), seed);
        this.stages = stages;
        this.recorder = recorder;
    }

    void shrink(Showing first, String property) {
        if (first.fired.isEmpty() || shrinkWithinBudget(first)) {
            return;
        }
        // In a shared round a key suffers the faults of all, at whatever step it has then reached.
        renewBudget();
        Optional<Showing> elsewhere = Shrinker.widened(first.fired, first.broken).stream()
                .flatMap(
                        wide -> firstToShow(violation -> violation.property().equals(property), casesOf(wide)).stream())
                .findFirst()
                .filter(this::shrinkWithinBudget);
        if (elsewhere
                .filter(other -> !Collections.disjoint(other.symptoms, first.symptoms))
                .isEmpty()) {
            String round = Document.write(new TreeMap<>(Map.of(
                    "about",
                    Shrinker.WHOLE_ROUND,
                    "cases",
                    first.fired.stream().map(Case::asFields).toList())));
            recorder.record(now -> new Shrunk(now, first.violatedCase, round));
        }
    }

    private void renewBudget() {
        endMs = recorder.nowMs()
                + BUDGET_IN_BOUNDS
                        * requireNonNull(shape.timers().get("settles")).toMillis();
    }

    private boolean shrinkWithinBudget(Showing showing) {
        renewBudget();
        Map<List<String>, Optional<Showing>> resultOfPlan = new HashMap<>();
        Deque<String> witnesses = new ArrayDeque<>();
        Predicate<Case> reproduces = candidate -> {
            List<Case> cases = casesOf(candidate);
            // A more general file may still mean the very case that has just been run.
            Optional<Showing> again = resultOfPlan.computeIfAbsent(
                    cases.stream().map(each -> each.asFields().toString()).toList(),
                    any -> firstToShow(violation -> showing.symptoms.contains(Causes.symptomOf(violation)), cases));
            again.filter(any -> cases.size() == 1 || witnesses.isEmpty())
                    .map(Showing::violatedCase)
                    .ifPresent(witnesses::push);
            return again.isPresent();
        };
        Optional<Case> smallest = new Shrinker(shape.outboxTables(), reproduces).shrink(showing.fired, showing.broken);
        smallest.map(each -> each.named(witnesses.element().replaceFirst("^.*?: ", ""))
                        .asScenarioFile())
                .ifPresent(replay -> recorder.record(now -> new Shrunk(now, witnesses.element(), replay)));
        return smallest.isPresent();
    }

    private List<Case> casesOf(Case candidate) {
        tries++;
        return planner
                .cases(ScenarioFile.read(
                        Shrinker.SCENARIO, Document.parse(Shrinker.SCENARIO, candidate.asScenarioFile()), shape))
                .stream()
                .map(each -> each.named(each.name().replaceFirst(":", " " + tries + ":")))
                .toList();
    }

    private Optional<Showing> firstToShow(Predicate<Violation> wanted, List<Case> cases) {
        Rounds rounds = new Rounds(cases);
        while (rounds.hasNext() && recorder.nowMs() < endMs) {
            List<Case> round = rounds.next();
            Stages.Played played = stages.play(round, new Round.Pace.Marching(traces), "shrinking: try " + tries);
            round.stream()
                    .filter(each -> !played.result().attempts().containsKey(each))
                    .forEach(each ->
                            recorder.record(now -> new LeftOut(now, each.name(), LeftOut.Reason.NEVER_FIRED, 0, null)));
            List<Violation> shown =
                    played.glance().violations().stream().filter(wanted).toList();
            if (!shown.isEmpty() || cases.size() == 1) {
                return Optional.of(shown)
                        .filter(any -> !shown.isEmpty())
                        .map(cause -> Showing.of(cause, round, played));
            }
            rounds.finished(round, played.result().attempts().keySet());
        }
        return Optional.empty();
    }
}
