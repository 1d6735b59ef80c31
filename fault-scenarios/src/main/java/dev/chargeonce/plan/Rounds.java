package dev.chargeonce.plan;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.StepPattern;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Deals cases into rounds. A held step blocks the thread behind it, so some cases of a shared round never reach theirs.
 * Those go into a later round, and in the end run alone.
 */
public final class Rounds {
    private static final int MOST_CASES = 40;
    private static final int TRIES_ALONE = 2;

    /** Each restart holds up every key, and too many would let the system's deadlines pass and change the flows. */
    private static final int MOST_KILLED_SERVICES = 2;

    private final Set<Case> waiting = new LinkedHashSet<>();
    private final Set<Case> mustRunAlone = new HashSet<>();
    private final Map<Case, Integer> triesAlone = new HashMap<>();

    public Rounds(List<Case> cases) {
        // Later steps first: a key held early would stand in the way of those that have further to go.
        cases.stream().sorted(Comparator.comparingLong(Case::leadMs).reversed()).forEach(waiting::add);
    }

    public boolean hasNext() {
        return !waiting.isEmpty();
    }

    public List<Case> next() {
        Case first = waiting.iterator().next();
        if (runsAlone(first)) {
            return List.of(first);
        }
        // A restart would hide what another kind of fault had broken, so kills share a round only with kills.
        List<Case> alike = waiting.stream()
                .filter(other ->
                        !runsAlone(other) && kills(other) == kills(first) && other.permanent() == first.permanent())
                .toList();
        Set<String> victims = busiestVictims(alike);
        return alike.stream()
                .filter(other -> !kills(other) || victims.contains(victim(other)))
                .limit(MOST_CASES)
                .toList();
    }

    private static Set<String> busiestVictims(List<Case> cases) {
        return cases.stream()
                .collect(groupingBy(Rounds::victim, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST_KILLED_SERVICES)
                .map(Map.Entry::getKey)
                .collect(toSet());
    }

    private static String victim(Case planned) {
        return planned.faults().stream()
                .filter(fault -> fault.action().reach() == Action.Reach.PROCESS)
                .flatMap(fault -> Optional.ofNullable(fault.at()).map(StepPattern::service).stream())
                .findFirst()
                .orElse("");
    }

    public void finished(List<Case> round, Set<Case> fired) {
        waiting.removeAll(fired);
        if (fired.isEmpty()) {
            mustRunAlone.addAll(round);
            if (round.size() == 1 && triesAlone.merge(round.get(0), 1, Integer::sum) == TRIES_ALONE) {
                waiting.remove(round.get(0));
            }
        }
    }

    private boolean runsAlone(Case planned) {
        return planned.reach() == Action.Reach.STACK || mustRunAlone.contains(planned);
    }

    private static boolean kills(Case planned) {
        return planned.reach() == Action.Reach.PROCESS;
    }
}
