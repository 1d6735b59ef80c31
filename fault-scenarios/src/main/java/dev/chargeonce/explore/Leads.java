package dev.chargeonce.explore;

import dev.chargeonce.explore.tactic.Candidate;
import dev.chargeonce.explore.tactic.RandomPlans;
import dev.chargeonce.explore.tactic.Repertoire;
import dev.chargeonce.explore.tactic.SystemSteps;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Trace;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Follows up what the cases show: it strikes the steps that they bring out, and says which cases have shown news. */
final class Leads {
    /** A retry is the same code whatever led to it, but what came before may matter. */
    private static final int MOST_WAYS_TO_A_STEP = 3;

    private final SystemSteps steps;
    private final Repertoire repertoire;
    private final int depth;
    private final Set<String> seen = new HashSet<>();
    private final Map<List<Object>, Set<String>> waysToStep = new HashMap<>();

    Leads(SystemSteps steps, Repertoire repertoire, int depth) {
        this.steps = steps;
        this.repertoire = repertoire;
        this.depth = depth;
    }

    /** Whether its order took a step, ended in a status or met an error that none of its flow has before. */
    boolean isNews(Case fired, Sighting sighting) {
        Trace usual = steps.traceOf(fired.flow());
        Stream<String> newSteps = sighting.stepsBeyond(usual).stream()
                .filter(step -> usual.count(step.name()) == 0)
                .map(step -> step.name().toString());
        return seen.addAll(Stream.concat(newSteps, sighting.signs().stream())
                .map(sign -> fired.flow() + ": " + sign)
                .toList());
    }

    List<Candidate> from(Candidate fired, Sighting sighting) {
        Case first = fired.planned();
        if (first.depth() >= depth || !first.workload().isEmpty() || !RandomPlans.isPlanned(first)) {
            return List.of();
        }
        Trace usual = steps.traceOf(first.flow());
        return sighting.stepsBeyond(usual).stream()
                .filter(step -> isAnotherWay(
                        fired,
                        List.of(step.name(), repertoire.wayTo(step.name(), first), first.depth(), first.reach())))
                .flatMap(step -> repertoire.following(first, step).stream())
                .toList();
    }

    private boolean isAnotherWay(Candidate fired, List<Object> step) {
        Set<String> ways = waysToStep.computeIfAbsent(step, any -> new HashSet<>());
        return ways.size() < MOST_WAYS_TO_A_STEP && ways.add(fired.tactic());
    }
}
