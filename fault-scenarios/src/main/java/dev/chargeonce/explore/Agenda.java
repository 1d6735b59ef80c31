package dev.chargeonce.explore;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.explore.tactic.Candidate;
import dev.chargeonce.explore.tactic.Repertoire;
import dev.chargeonce.explore.tactic.Sweep;
import dev.chargeonce.explore.tactic.SystemSteps;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.Repeat;
import dev.chargeonce.fault.kind.FaultKinds;
import dev.chargeonce.history.Cell;
import dev.chargeonce.history.Event.LeftOut.Reason;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Rounds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The cases of an exploration. It grows with what each round shows, and accounts for every case that does not run. */
public final class Agenda {
    private static final int DRAWS_KEPT_WAITING = 3;

    private final SystemSteps steps;
    private final Scope scope;
    private final boolean findFast;
    private final BiConsumer<List<Case>, Reason> leftOut;
    private final Rounds rounds = Rounds.sharingOutages();
    private final Novelty novelty = new Novelty();
    private final RoundCosts costs;
    private final Leads leads;
    private final Map<String, Supplier<Case>> draws;
    private final Map<Case, Candidate> candidates = new HashMap<>();
    private final Map<String, List<Case>> waitingDraws = new HashMap<>();
    private final Map<Case, Candidate> lastingFormOf = new HashMap<>();
    private final Set<List<Object>> struckCells = new HashSet<>();
    private final Set<Case> playedAgain = new HashSet<>();
    private final String planHash;
    private final List<String> actionsLeftOut;

    /**
     * @param findFast whether what is new comes first. That finds a bug sooner, but the whole takes longer
     * @param leftOut is told of cases that will not run, or that ran and need not have fired
     */
    public Agenda(SystemSteps steps, Scope scope, long seed, boolean findFast, BiConsumer<List<Case>, Reason> leftOut) {
        this.steps = steps;
        this.scope = scope;
        this.findFast = findFast;
        this.leftOut = leftOut;
        this.costs = new RoundCosts(steps.abilities().skipsTime());
        Repertoire repertoire = new Repertoire(steps, scope.depth(), seed);
        this.leads = new Leads(steps, repertoire, scope.depth());
        this.draws = repertoire.draws();

        Sweep sweep = new Sweep(steps);
        List<Candidate> all = new ArrayList<>(sweep.ofTheClient());
        for (Sweep.Attempt attempt : sweep.attempts()) {
            Case once = attempt.once().planned();
            all.add(attempt.once());
            attempt.lasting()
                    .filter(any -> scope.includes(once))
                    .ifPresent(lasting -> lastingFormOf.put(once, lasting));
        }
        planHash = Shard.hash(all.stream()
                        .map(Candidate::planned)
                        .filter(scope::allows)
                        .map(Case::name)
                        .sorted()
                        .collect(joining("\n")))
                .toString();
        // Not in the hash: which steps come before the first request's answer is up to the scheduler.
        all.addAll(sweep.overlaps());
        all.addAll(repertoire.planned());

        Set<FaultKind> used = all.stream()
                .flatMap(each -> each.planned().faults().stream())
                .map(Fault::kind)
                .collect(toSet());
        actionsLeftOut = FaultKinds.ALL.stream()
                .filter(kind -> used.contains(kind) && !scope.actions().contains(kind))
                .map(FaultKind::label)
                .toList();

        if (findFast) {
            // The seed decides between equals, but the main flow is never left to chance.
            Collections.shuffle(all, new Random(seed));
            all.sort(Comparator.comparing(each -> !steps.isMain(each.planned().flow())));
        } else {
            // Later steps first: a key held early would stand in the way of those that have further to go.
            all.sort(Comparator.comparingLong(each -> -each.planned().path().leadMs()));
        }
        all.stream().filter(each -> scope.includes(each.planned())).forEach(this::add);
    }

    private void add(Candidate candidate) {
        if (candidates.putIfAbsent(candidate.planned(), candidate) == null) {
            rounds.add(candidate.planned());
        }
    }

    /** The cases of the sweep that cannot be aimed, as only the replies to their steps name an order. */
    public List<Case> tooEarly() {
        return new Sweep(steps).tooEarly().stream().filter(scope::includes).toList();
    }

    /** The same in every shard that learnt the same steps. */
    public String planHash() {
        return planHash;
    }

    /** The actions that would have had cases, but for the scope. */
    public List<String> actionsLeftOut() {
        return actionsLeftOut;
    }

    public boolean hasNext() {
        return rounds.hasNext();
    }

    /** Each action of the sweep is tried at the {@code urgentSteps} before anything else. */
    public List<Case> next(Collection<StepName> urgentSteps) {
        if (!findFast) {
            return rounds.next();
        }
        return new BreadthFirst(rounds, novelty, costs)
                .next(rounds.waiting().stream().map(this::candidateOf).toList(), planned -> {
                    Cell cell = planned.cell();
                    return cell != null && urgentSteps.contains(cell.step()) && !struckCells.contains(columnOf(cell));
                });
    }

    private static List<Object> columnOf(Cell cell) {
        return List.of(cell.step(), cell.action());
    }

    private Candidate candidateOf(Case planned) {
        return requireNonNull(candidates.get(planned));
    }

    /** How many cases are still to run, as far as is known. */
    public int remaining() {
        return rounds.size() + lastingFormOf.size();
    }

    /**
     * Learns from the cases that fired, and from how long their round took on the machine.
     *
     * @return the cases of the sweep that have had all their tries, and never fired
     */
    public List<Case> played(List<Case> round, Map<Case, Sighting> fired, Duration took) {
        costs.learn(round, fired.size(), took);
        List<Case> neverFired = rounds.finished(round, fired.keySet());
        neverFired.forEach(planned -> Optional.ofNullable(lastingFormOf.remove(planned))
                .ifPresent(lasting -> leftOut.accept(List.of(lasting.planned()), Reason.NEVER_FIRED)));
        // A step that came only through a race may never come again.
        leftOut.accept(
                neverFired.stream().filter(planned -> !Sweep.has(planned)).toList(), Reason.NEVER_FIRED);

        for (Case planned : round) {
            Optional.ofNullable(fired.get(planned))
                    .ifPresentOrElse(
                            sighting -> learnFrom(candidateOf(planned), sighting),
                            () -> novelty.missed(candidateOf(planned)));
        }
        drawAgain();
        return neverFired.stream().filter(Sweep::has).toList();
    }

    private void learnFrom(Candidate candidate, Sighting sighting) {
        Case fired = candidate.planned();
        novelty.fired(candidate);
        if (leads.isNews(fired, sighting)) {
            novelty.broughtNews(candidate);
        }
        leads.from(candidate, sighting).stream()
                .filter(each -> scope.allows(each.planned()))
                .forEach(this::add);

        Cell cell = fired.cell();
        if (cell == null) {
            return;
        }
        struckCells.add(columnOf(cell));
        Candidate lasting = lastingFormOf.remove(fired);
        if (lasting != null) {
            long usualTries = steps.traceOf(fired.flow()).count(cell.step());
            // A race may decide whether a step is tried again, and a whole sweep must have the same cases each time.
            if (findFast && sighting.attempts().getOrDefault(cell.step(), 0) == usualTries) {
                leftOut.accept(List.of(lasting.planned()), Reason.SAME);
            } else {
                add(lasting);
            }
        }
    }

    private void drawAgain() {
        draws.forEach((tactic, draw) -> {
            List<Case> waiting = waitingDraws.computeIfAbsent(tactic, any -> new ArrayList<>());
            waiting.retainAll(rounds.waiting());
            Stream.generate(draw)
                    .limit((long) DRAWS_KEPT_WAITING - waiting.size())
                    .filter(scope::includes)
                    .toList()
                    .forEach(drawn -> {
                        waiting.add(drawn);
                        add(Candidate.of(drawn, tactic));
                    });
        });
    }

    /** After a finding, a kill of one service must not hide what a kill of another would show. */
    public void keepKillsApart() {
        rounds.killOneServiceAtATime();
    }

    /** Gives a case one more round, as another case's fault broke its key before its own could show anything. */
    public void again(Case masked) {
        if (playedAgain.add(masked)) {
            rounds.add(masked);
        }
    }

    /** The same action at the very same step, in another flow or for longer, would only show the same finding again. */
    public void skipThoseLike(Case violated) {
        if (violated.faults().size() == 1 && violated.faults().get(0).at() != null) {
            Fault failed = violated.faults().get(0);
            leaveOut(
                    planned -> planned.faults().stream().limit(1).anyMatch(first -> goesAsFarAs(first, failed)),
                    Reason.LIKE_A_FINDING);
        }
    }

    private static boolean goesAsFarAs(Fault fault, Fault failed) {
        return Objects.equals(fault.at(), failed.at())
                && (fault.treatment().equals(failed.treatment())
                        || (fault.action().equals(failed.action())
                                && failed.repeat().equals(Repeat.ONCE)));
    }

    /** On real time, the wait of one such case would take more than the whole budget. */
    public void leaveOutThoseLongerThan(Duration budget) {
        leaveOut(planned -> planned.longestWait().compareTo(budget) > 0 && planned.cell() == null, Reason.OVER_BUDGET);
    }

    public void abandon(Reason why) {
        leaveOut(any -> true, why);
    }

    private void leaveOut(Predicate<Case> which, Reason why) {
        leftOut.accept(
                rounds.withdraw(which).stream()
                        .flatMap(planned -> Stream.concat(
                                Stream.of(planned),
                                Stream.ofNullable(lastingFormOf.remove(planned)).map(Candidate::planned)))
                        .toList(),
                why);
    }
}
