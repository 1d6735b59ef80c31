package dev.chargeonce.engine;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.explore.Shrinker;
import dev.chargeonce.history.Event.LeftOut;
import dev.chargeonce.history.Event.Shrunk;
import dev.chargeonce.input.Document;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Planner;
import dev.chargeonce.plan.Rounds;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.scenario.ScenarioFile;
import dev.chargeonce.scenario.SystemShape;
import dev.chargeonce.store.Recorder;
import dev.chargeonce.verdict.Causes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Runs the shrinker's candidates as {@code replay} would run their files, and records the smallest that fails. */
final class Shrinking {
    private static final String SCENARIO = "shrink";

    /** Enough for a few tries that each wait out the bound and need a fresh stack. */
    private static final int BUDGET_IN_BOUNDS = 8;

    private final SystemShape shape;
    private final List<Trace> traces;
    private final Planner planner;
    private final Stages stages;
    private final Recorder recorder;
    private int tries;

    Shrinking(SystemShape shape, List<Trace> traces, long seed, Stages stages, Recorder recorder) {
        this.shape = shape;
        this.traces = traces;
        this.planner = new Planner(traces, shape.outboxTables(), seed);
        this.stages = stages;
        this.recorder = recorder;
    }

    void shrink(List<Case> fired, Set<Case> broken, Set<String> symptoms, String violatedCase) {
        long endMs = recorder.nowMs()
                + BUDGET_IN_BOUNDS
                        * requireNonNull(shape.timers().get("settles")).toMillis();
        Map<List<String>, Optional<String>> witnessOfPlan = new HashMap<>();
        List<String> witnesses = new ArrayList<>();
        Optional<Case> smallest = new Shrinker(shape.outboxTables(), candidate -> {
                    List<Case> cases = casesOf(candidate);
                    // A more general file may still mean the very case that has just been run.
                    Optional<String> witness = witnessOfPlan.computeIfAbsent(
                            cases.stream()
                                    .map(each -> each.asFields().toString())
                                    .toList(),
                            any -> recorder.nowMs() < endMs ? firstToShow(symptoms, cases) : Optional.empty());
                    witness.filter(any -> cases.size() == 1).ifPresent(witnesses::add);
                    return witness.isPresent();
                })
                .shrink(fired, broken);
        String replay = smallest.map(
                        each -> each.named(witnesses.get(witnesses.size() - 1).replaceFirst("^.*?: ", ""))
                                .asScenarioFile())
                .orElseGet(() -> Document.write(new TreeMap<>(Map.of(
                        "about",
                        "A whole round, as none of its cases failed by itself",
                        "cases",
                        fired.stream().map(Case::asFields).toList()))));
        String witness = witnesses.isEmpty() ? violatedCase : witnesses.get(witnesses.size() - 1);
        if (!fired.isEmpty()) {
            recorder.record(now -> new Shrunk(now, witness, replay));
        }
    }

    private List<Case> casesOf(Case candidate) {
        tries++;
        return planner
                .cases(ScenarioFile.read(SCENARIO, Document.parse(SCENARIO, candidate.asScenarioFile()), shape))
                .stream()
                .map(each -> each.named(each.name().replaceFirst(":", " " + tries + ":")))
                .toList();
    }

    private Optional<String> firstToShow(Set<String> symptoms, List<Case> cases) {
        Rounds rounds = new Rounds(cases);
        while (rounds.hasNext()) {
            List<Case> round = rounds.next();
            Stages.Played played = stages.play(round, new Round.Pace.Marching(traces), "shrinking: try " + tries);
            Optional<String> witness = played.glance().cases().stream()
                    .filter(each ->
                            each.violations().stream().map(Causes::symptomOf).anyMatch(symptoms::contains))
                    .map(each -> each.planned().name())
                    .findFirst();
            round.stream()
                    .filter(each -> !played.result().attempts().containsKey(each))
                    .forEach(each ->
                            recorder.record(now -> new LeftOut(now, each.name(), LeftOut.Reason.NEVER_FIRED, 0, null)));
            if (witness.isPresent() || cases.size() == 1) {
                return witness;
            }
            rounds.finished(round, played.result().attempts().keySet());
        }
        return Optional.empty();
    }
}
