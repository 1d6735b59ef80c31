package dev.chargeonce.plan;

import dev.chargeonce.fault.Action;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Deals cases into rounds. A held step blocks the thread behind it, so some cases of a shared round never reach theirs.
 * Those go into a later round, and in the end run alone.
 */
public final class Rounds {
    private static final int MOST_CASES = 40;
    private static final int TRIES_ALONE = 2;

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
        return waiting.stream()
                .filter(other ->
                        !runsAlone(other) && kills(other) == kills(first) && other.permanent() == first.permanent())
                .limit(MOST_CASES)
                .toList();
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
