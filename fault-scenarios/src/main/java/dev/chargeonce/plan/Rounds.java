package dev.chargeonce.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.chargeonce.fault.Action;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Deals cases into rounds, the most promising first. A held step blocks the thread behind it, so some cases of a shared
 * round never reach theirs. Those go into a later round, and in the end run alone.
 */
public final class Rounds {
    /** The rank of a case that is to have the next round. */
    public static final int AT_ONCE = -1;

    private static final int MOST_CASES = 60;
    private static final int MOST_SLOW_CASES_IN_A_HURRY = 30;
    private static final int SHARED_TRIES = 3;
    private static final int TRIES_ALONE = 2;

    /** Each restart holds up every key, and too many would let the system's deadlines pass and change the flows. */
    private static final int MOST_KILLED_SERVICES = 2;

    /** A fault that has struck a step is less likely to show something there in another flow. */
    private static final int RANK_OF_A_REPEAT = 12;

    /** A kind of fault sinks with each round in which it shows nothing, so that every kind has its turn early. */
    private static final int RANK_OF_A_ROUND = 1;

    /** Keys fall on threads by chance, so it takes a few more keys than threads to fill them all. */
    private static final int SPARE_KEYS = 4;

    private final Map<Case, Seat> waiting = new LinkedHashMap<>();
    private final Map<String, Integer> timesStruck = new HashMap<>();
    private final Map<String, Integer> roundsOfTreatment = new HashMap<>();
    private final boolean inAHurry;
    private int mostKilledServices = MOST_KILLED_SERVICES;
    private final Map<String, Integer> roomAtSpot = new HashMap<>();

    public Rounds(List<Case> cases) {
        this(cases, false);
    }

    /** In a hurry, new ideas come before the same one in other flows. That finds sooner, and takes longer to end. */
    public Rounds(List<Case> cases, boolean inAHurry) {
        this.inAHurry = inAHurry;
        // Later steps first: a key held early would stand in the way of those that have further to go.
        cases.stream()
                .sorted(Comparator.comparingLong(
                                (Case each) -> inAHurry ? 0 : each.approach().leadMs())
                        .reversed())
                .forEach(this::add);
    }

    public void add(Case planned) {
        waiting.putIfAbsent(planned, new Seat(planned));
    }

    /** In a system that has a bug, one service's kill would break the keys that wait for another's. */
    public void killOneServiceAtATime() {
        mostKilledServices = 1;
    }

    public int size() {
        return waiting.size();
    }

    public boolean hasNext() {
        return !waiting.isEmpty();
    }

    /** Takes these out of the queue, and returns them. */
    public List<Case> withdraw(Predicate<Case> which) {
        List<Case> withdrawn = waiting.keySet().stream().filter(which).toList();
        withdrawn.forEach(waiting::remove);
        return withdrawn;
    }

    public List<Case> next() {
        List<Seat> queue = waiting.values().stream()
                .sorted(Comparator.comparingInt(this::rankOf).thenComparing(seat -> seat.party))
                .toList();
        Seat first = queue.get(0);
        List<Seat> round = new ArrayList<>(List.of(first));
        for (Seat seat : runsAlone(first) ? List.<Seat>of() : queue.subList(1, queue.size())) {
            if (round.size() < (inAHurry && first.slow ? MOST_SLOW_CASES_IN_A_HURRY : MOST_CASES)
                    && fits(seat, round)) {
                round.add(seat);
            }
        }
        return round.stream().map(seat -> seat.planned).toList();
    }

    private int rankOf(Seat seat) {
        if (!inAHurry) {
            return seat.planned.rank();
        }
        return seat.planned.rank()
                + RANK_OF_A_REPEAT * timesStruck.getOrDefault(seat.idea, 0)
                + RANK_OF_A_ROUND * roundsOfTreatment.getOrDefault(seat.treatment, 0);
    }

    private boolean fits(Seat seat, List<Seat> round) {
        Seat first = round.get(0);
        if (runsAlone(seat)
                || !seat.keepsCompanyWith(first)
                || (inAHurry && ((seat.slow && !first.slow) || rankOf(seat) > rankOf(first) + RANK_OF_A_REPEAT))) {
            return false;
        }
        Set<String> victims = new HashSet<>(Set.of(seat.victim));
        int rivals = 0;
        for (Seat other : round) {
            if (seat.clashesWith(other) || (inAHurry && seat.idea.equals(other.idea))) {
                return false;
            }
            victims.add(other.victim);
            rivals += other.slow && other.approach.spot().equals(seat.approach.spot()) ? 1 : 0;
        }
        return victims.size() <= mostKilledServices
                && (!seat.slow || rivals < roomAtSpot.getOrDefault(seat.approach.spot(), MOST_CASES));
    }

    /** Returns the cases that have now had all their tries, and never fired. */
    public List<Case> finished(List<Case> round, Set<Case> fired) {
        List<Seat> seats = round.stream()
                .map(planned -> requireNonNull(waiting.get(planned)))
                .toList();
        seats.stream().collect(groupingBy(seat -> seat.approach.spot())).forEach((spot, there) -> {
            int struck = (int)
                    there.stream().filter(seat -> fired.contains(seat.planned)).count();
            if (struck == 0) {
                there.forEach(seat -> seat.misses = Math.max(seat.misses, round.size() == 1 ? SHARED_TRIES : 0) + 1);
            } else if (struck < there.size() && there.get(0).approach.traffic() == Approach.Traffic.SINGLE) {
                roomAtSpot.merge(spot, struck + SPARE_KEYS, Math::max);
            }
        });
        seats.stream()
                .filter(seat -> fired.contains(seat.planned))
                .forEach(seat -> timesStruck.merge(seat.idea, 1, Integer::sum));
        seats.stream()
                .map(seat -> seat.treatment)
                .distinct()
                .forEach(each -> roundsOfTreatment.merge(each, 1, Integer::sum));
        fired.forEach(waiting::remove);
        List<Case> hopeless = seats.stream()
                .filter(seat -> seat.misses >= SHARED_TRIES + TRIES_ALONE)
                .map(seat -> seat.planned)
                .toList();
        hopeless.forEach(waiting::remove);
        return hopeless;
    }

    private static boolean runsAlone(Seat seat) {
        return seat.planned.reach() == Action.Reach.STACK || seat.misses >= SHARED_TRIES;
    }
}
