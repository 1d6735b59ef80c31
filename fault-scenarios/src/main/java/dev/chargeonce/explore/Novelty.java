package dev.chargeonce.explore;

import dev.chargeonce.explore.tactic.Candidate;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What each case would add to those that have run. No tactic is ranked above another: one that is untried is worth the
 * most, then one in a new area, and then one at a new step.
 */
final class Novelty {
    private static final double OF_A_NEW_TACTIC = 16;
    private static final double OF_A_NEW_AREA = 1;
    private static final double OF_A_NEW_SERVICE_OR_STEP = 0.5;
    private static final double OF_ANOTHER_FLOW = 0.1;

    /** A step may never come again, so three misses count as a try. */
    private static final double SHARE_OF_A_MISS = 0.34;

    private static final int CASES_EARNED_BY_NEWS = 6;

    /** The same for all cases that count as one try. Missing parts are empty. */
    private record Niche(String tactic, String area, String service, String step) {
        static Niche ofArea(Candidate candidate) {
            return new Niche(candidate.tactic(), candidate.area(), "", "");
        }

        static Niche ofService(Candidate candidate) {
            return new Niche(candidate.tactic(), candidate.area(), "in " + candidate.service(), "");
        }

        /** The step, whatever is done to it. */
        static Niche ofPlace(Candidate candidate) {
            return new Niche("", "", "", candidate.step());
        }

        static Niche ofStep(Candidate candidate) {
            return new Niche(candidate.tactic(), "", "", candidate.step());
        }
    }

    private final @Nullable Novelty before;
    private final Map<Niche, Double> tries = new HashMap<>();
    private final Map<String, Integer> areasOfTactic = new HashMap<>();
    private final Map<String, Integer> earnedAtStep = new HashMap<>();

    Novelty() {
        this(null);
    }

    private Novelty(@Nullable Novelty before) {
        this.before = before;
    }

    /** One in which a round can be tried out, and that leaves this one as it is. */
    Novelty scratch() {
        return new Novelty(this);
    }

    /** Whether its tactic has yet to meet its kind of step. Recoveries have no end of kinds, and so go only by their worth. */
    boolean isUntried(Candidate candidate) {
        return candidate.isOutage()
                ? areasOf(candidate.tactic()) == 0
                : !candidate.isRecovery() && isNew(Niche.ofArea(candidate));
    }

    boolean isAtAnUntouchedStep(Candidate candidate) {
        return !candidate.area().isEmpty() && isNew(Niche.ofPlace(candidate));
    }

    boolean isInANewArea(Candidate candidate) {
        return isNew(Niche.ofArea(candidate));
    }

    /** Otherwise it does again what another flow has had. */
    boolean isNew(Candidate candidate) {
        return isNew(Niche.ofStep(candidate)) || isNew(Niche.ofService(candidate));
    }

    double worthOf(Candidate candidate) {
        double worth = OF_ANOTHER_FLOW / (1 + triesOf(Niche.ofStep(candidate)));
        if (isInANewArea(candidate)) {
            worth += OF_A_NEW_AREA + OF_A_NEW_TACTIC / Math.pow(1 + areasOf(candidate.tactic()), 2);
        }
        worth += isNew(Niche.ofService(candidate)) ? OF_A_NEW_SERVICE_OR_STEP : 0;
        worth += isNew(Niche.ofStep(candidate)) ? OF_A_NEW_SERVICE_OR_STEP : 0;
        worth += candidate.area().isEmpty() ? 0 : OF_A_NEW_AREA / (1 + triesOf(Niche.ofPlace(candidate)));
        return worth + (earnedAt(candidate.step()) > 0 ? OF_A_NEW_AREA : 0);
    }

    void fired(Candidate candidate) {
        count(candidate, 1);
        if (earnedAt(candidate.step()) > 0) {
            earnedAtStep.merge(candidate.step(), -1, Integer::sum);
        }
    }

    void missed(Candidate candidate) {
        count(candidate, SHARE_OF_A_MISS);
    }

    /** It has shown something that no case had, so more cases at its step are worth running. */
    void broughtNews(Candidate candidate) {
        earnedAtStep.put(candidate.step(), CASES_EARNED_BY_NEWS);
    }

    private void count(Candidate candidate, double share) {
        boolean wasInANewArea = isInANewArea(candidate);
        Stream.of(
                        Niche.ofArea(candidate),
                        Niche.ofService(candidate),
                        Niche.ofStep(candidate),
                        Niche.ofPlace(candidate))
                .forEach(niche -> tries.merge(niche, share, Double::sum));
        if (wasInANewArea && !isInANewArea(candidate)) {
            areasOfTactic.merge(candidate.tactic(), 1, Integer::sum);
        }
    }

    private boolean isNew(Niche niche) {
        return triesOf(niche) < 1;
    }

    private double triesOf(Niche niche) {
        return tries.getOrDefault(niche, 0.0) + (before == null ? 0 : before.triesOf(niche));
    }

    private int areasOf(String tactic) {
        return areasOfTactic.getOrDefault(tactic, 0) + (before == null ? 0 : before.areasOf(tactic));
    }

    private int earnedAt(String step) {
        return earnedAtStep.getOrDefault(step, 0) + (before == null ? 0 : before.earnedAt(step));
    }
}
