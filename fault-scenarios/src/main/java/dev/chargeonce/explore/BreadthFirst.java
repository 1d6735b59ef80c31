package dev.chargeonce.explore;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.chargeonce.explore.tactic.Candidate;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.history.Cell;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Rounds;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Chooses the next round of an exploration that cannot run all its cases: the one that adds the most for each second. As
 * long as some tactic has not met some kind of step, such a case leads the round.
 */
final class BreadthFirst {
    private static final int USUAL_CASES = 40;
    private static final int MOST_CASES = 200;

    /** Bounds the work of planning, which would otherwise grow with the square of the cases. */
    private static final int MOST_OFFERS_TO_A_ROUND = 2_000;

    /** A hold this short makes no round longer. */
    private static final Duration NO_WAIT = Duration.ofMillis(500);

    private record Rated(Candidate candidate, double worth, Object roundType, Duration longestWait) {
        Case planned() {
            return candidate.planned();
        }
    }

    private record Proposal(List<Case> round, double worthForEachMs) {}

    private final Rounds rounds;
    private final Novelty novelty;
    private final RoundCosts costs;

    BreadthFirst(Rounds rounds, Novelty novelty, RoundCosts costs) {
        this.rounds = rounds;
        this.novelty = novelty;
        this.costs = costs;
    }

    /**
     * @param waiting of two that are worth the same, the earlier goes first
     * @param urgent those that go before all others, if there are any
     */
    List<Case> next(List<Candidate> waiting, Predicate<Case> urgent) {
        List<Rated> rated = waiting.stream()
                .map(each -> new Rated(
                        each,
                        worthOf(each, novelty),
                        rounds.typeOf(each.planned()),
                        each.planned().longestWait()))
                .sorted(Comparator.comparing((Rated each) -> !urgent.test(each.planned()))
                        .thenComparingDouble(each -> -each.worth))
                .toList();
        Map<Object, List<Rated>> byType = rated.stream().collect(groupingBy(Rated::roundType));

        Predicate<Rated> mayLead = Stream.<Predicate<Rated>>of(
                        each -> urgent.test(each.planned()), each -> novelty.isUntried(each.candidate))
                .filter(some -> rated.stream().anyMatch(some))
                .findFirst()
                .orElse(any -> true);
        Set<List<Object>> led = new HashSet<>();
        return rated.stream()
                .filter(mayLead)
                .filter(leader -> led.add(List.of(leader.roundType, leader.longestWait)))
                .map(leader -> propose(leader, requireNonNull(byType.get(leader.roundType)), urgent))
                .max(Comparator.comparingDouble(Proposal::worthForEachMs))
                .orElseThrow()
                .round();
    }

    /** New areas get their places first, then steps that nothing has struck, then the other new ones. Repeats only fill the time that the round must wait anyway. */
    private Proposal propose(Rated leader, List<Rated> others, Predicate<Case> urgent) {
        Rounds.Draft draft = rounds.draft(leader.planned());
        if (urgent.test(leader.planned()) && leader.planned().reach().compareTo(Reach.PROCESS) >= 0) {
            return onlyTheUrgent(draft, others, urgent);
        }
        Novelty after = novelty.scratch();
        double worth = leader.worth;
        after.fired(leader.candidate);

        int cheapCases = Math.min(MOST_CASES, costs.ordersThatFitInTheWaitOf(leader.planned()));
        int mostCases = Math.max(USUAL_CASES, cheapCases);
        Duration longestWait = Collections.max(List.of(leader.longestWait, NO_WAIT));
        Predicate<Candidate> firstChoice = each -> urgent.test(each.planned()) || after.isInANewArea(each);
        List<Map.Entry<Predicate<Candidate>, Integer>> passes = List.of(
                Map.entry(firstChoice.and(each -> !each.isRecovery()), mostCases),
                Map.entry(after::isAtAnUntouchedStep, mostCases),
                Map.entry(firstChoice, mostCases),
                Map.entry(after::isNew, mostCases),
                Map.entry(any -> true, novelty.isNew(leader.candidate) ? cheapCases : mostCases));

        for (Map.Entry<Predicate<Candidate>, Integer> pass : passes) {
            int offers = 0;
            for (Rated other : others) {
                if (draft.size() >= pass.getValue() || draft.isFull() || offers > MOST_OFFERS_TO_A_ROUND) {
                    break;
                }
                if (other.longestWait.compareTo(longestWait) <= 0
                        && pass.getKey().test(other.candidate)) {
                    offers++;
                    if (draft.offer(other.planned())) {
                        worth += worthOf(other.candidate, after);
                        after.fired(other.candidate);
                    }
                }
            }
        }
        return new Proposal(draft.cases(), worth * costs.shareThatFires(leader.planned()) / costs.of(draft.cases()));
    }

    /** Any other case that is held for the same strike could stand in their way. */
    private Proposal onlyTheUrgent(Rounds.Draft draft, List<Rated> others, Predicate<Case> urgent) {
        for (Rated other : others) {
            Case planned = other.planned();
            if (urgent.test(planned) && draft.cases().stream().noneMatch(each -> strikeAlike(each, planned))) {
                var unused = draft.offer(planned);
            }
        }
        return new Proposal(draft.cases(), draft.size() / costs.of(draft.cases()));
    }

    private static boolean strikeAlike(Case one, Case other) {
        Cell cell = requireNonNull(one.cell());
        Cell otherCell = requireNonNull(other.cell());
        return cell.step().equals(otherCell.step()) && cell.action().equals(otherCell.action());
    }

    private double worthOf(Candidate candidate, Novelty given) {
        return given.worthOf(candidate) / (1 + rounds.missesOf(candidate.planned()));
    }
}
