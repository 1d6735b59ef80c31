package dev.chargeonce.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.chargeonce.fault.Reach;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Puts cases into rounds. A held step blocks the thread behind it, so some cases of a shared round never reach theirs.
 * Those go into a later round, and in the end run alone.
 */
public final class Rounds {
    private static final int MOST_CASES = 60;
    private static final int SHARED_TRIES = 3;
    private static final int TRIES_ALONE = 2;

    /** Each order of such a round retries for all of its length, and no time is skipped while it does. */
    private static final int MOST_CASES_IN_A_LONG_OUTAGE = 12;

    private static final Duration LONG_OUTAGE = Duration.ofMinutes(10);

    /** Each restart holds up every key, and too many would let the system's deadlines pass and change the flows. */
    private static final int MOST_KILLED_SERVICES = 2;

    /** Keys fall on threads by chance, so it takes a few more keys than threads to fill them all. */
    private static final int SPARE_KEYS = 4;

    private final Map<Case, QueuedCase> waiting = new LinkedHashMap<>();
    private final Map<CodeLocation, Integer> roomAtLocation = new HashMap<>();
    private final boolean sharesOutages;
    private int mostKilledServices = MOST_KILLED_SERVICES;

    /** For a scenario, in which a fault that reaches every key has a round to itself. */
    public Rounds(List<Case> cases) {
        this(false);
        // Later steps first: a key held early would stand in the way of those that have further to go.
        cases.stream()
                .sorted(Comparator.comparingLong((Case each) -> each.path().leadMs())
                        .reversed())
                .forEach(this::add);
    }

    private Rounds(boolean sharesOutages) {
        this.sharesOutages = sharesOutages;
    }

    /** For an exploration, in which keys at many steps wait for one outage. */
    public static Rounds sharingOutages() {
        return new Rounds(true);
    }

    public void add(Case planned) {
        waiting.putIfAbsent(planned, new QueuedCase(planned));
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

    /** In the order in which they were added. */
    public Set<Case> waiting() {
        return Collections.unmodifiableSet(waiting.keySet());
    }

    public int missesOf(Case planned) {
        return queued(planned).misses;
    }

    /** Only cases of equal types can share a round. */
    public Object typeOf(Case planned) {
        return queued(planned).roundType;
    }

    /** Takes these out of the queue, and returns them. */
    public List<Case> withdraw(Predicate<Case> which) {
        List<Case> withdrawn = waiting.keySet().stream().filter(which).toList();
        withdrawn.forEach(waiting::remove);
        return withdrawn;
    }

    /** As full a round as can be had. In an exploration the slow cases lead, as the quick ones can then go with them. */
    public List<Case> next() {
        List<QueuedCase> queue = waiting.values().stream()
                .sorted(Comparator.comparing((QueuedCase each) -> sharesOutages && !each.slow)
                        .thenComparing(QueuedCase.BY_STRIKE))
                .toList();
        Draft draft = draft(queue.get(0).planned);
        for (QueuedCase queued : queue) {
            if (draft.size() < MOST_CASES) {
                draft.offer(queued.planned);
            }
        }
        return draft.cases();
    }

    public Draft draft(Case leader) {
        return new Draft(queued(leader));
    }

    /** A round that is being put together. */
    public final class Draft {
        private final QueuedCase leader;
        private final List<QueuedCase> members = new ArrayList<>();
        private final int room;

        private Draft(QueuedCase leader) {
            this.leader = leader;
            members.add(leader);
            boolean isLong = sharesOutages
                    && leader.planned.reach().compareTo(Reach.PROCESS) >= 0
                    && leader.planned.longestWait().compareTo(LONG_OUTAGE) > 0;
            room = runsAlone(leader) ? 1 : isLong ? MOST_CASES_IN_A_LONG_OUTAGE : Integer.MAX_VALUE;
        }

        /** Takes the case in, and says so, unless it and one of the others would spoil each other. */
        public boolean offer(Case planned) {
            QueuedCase queued = queued(planned);
            return !isFull()
                    && !runsAlone(queued)
                    && queued.roundType.equals(leader.roundType)
                    && fits(queued)
                    && members.add(queued);
        }

        private boolean fits(QueuedCase queued) {
            Set<Optional<String>> killed = new HashSet<>(Set.of(queued.killedService));
            int rivals = 0;
            for (QueuedCase other : members) {
                if (other.equals(queued) || queued.clashesWith(other)) {
                    return false;
                }
                killed.add(other.killedService);
                rivals += other.slow && other.path.location().equals(queued.path.location()) ? 1 : 0;
            }
            return killed.size() <= (leader.keepsAServiceDown ? 1 : mostKilledServices)
                    && (!queued.slow || rivals < roomAtLocation.getOrDefault(queued.path.location(), MOST_CASES));
        }

        public boolean isFull() {
            return members.size() >= room;
        }

        public int size() {
            return members.size();
        }

        /** Its leader comes first. */
        public List<Case> cases() {
            return members.stream().map(queued -> queued.planned).toList();
        }
    }

    /** Returns the cases that have now had all their tries, and never fired. */
    public List<Case> finished(List<Case> round, Set<Case> fired) {
        List<QueuedCase> played = round.stream().map(this::queued).toList();
        played.stream().collect(groupingBy(queued -> queued.path.location())).forEach((location, there) -> {
            int struck = (int) there.stream()
                    .filter(queued -> fired.contains(queued.planned))
                    .count();
            if (struck == 0) {
                there.forEach(queued ->
                        queued.misses = Math.max(queued.misses, round.size() == 1 ? SHARED_TRIES : 0) + 1);
            } else if (struck < there.size() && there.get(0).path.batching() == StepPath.Batching.NONE) {
                roomAtLocation.merge(location, struck + SPARE_KEYS, Math::max);
            }
        });
        fired.forEach(waiting::remove);
        List<Case> hopeless = played.stream()
                .filter(queued -> queued.misses >= SHARED_TRIES + TRIES_ALONE)
                .map(queued -> queued.planned)
                .toList();
        hopeless.forEach(waiting::remove);
        return hopeless;
    }

    private QueuedCase queued(Case planned) {
        return requireNonNull(waiting.get(planned));
    }

    private boolean runsAlone(QueuedCase queued) {
        return (queued.planned.reach() == Reach.STACK && !(sharesOutages && queued.canWaitForAnOutage))
                || (sharesOutages && queued.planned.bystanders().count() > 0)
                || queued.misses >= SHARED_TRIES;
    }
}
