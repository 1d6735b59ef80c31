package dev.chargeonce.explore;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.Repeat;
import dev.chargeonce.fault.kind.FaultKinds;
import dev.chargeonce.history.Event.LeftOut.Reason;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Rounds;
import dev.chargeonce.plan.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The cases of an exploration. It grows with what each round shows, and accounts for every case that does not run. */
public final class Agenda {
    static final String DEEPER = "deeper";

    /** One round in so many is a random plan over time, as it needs the stack to itself. */
    private static final int ROUNDS_FOR_EACH_RANDOM_PLAN = 12;

    private static final int RANDOM_CASES_FOR_EACH_ROUND = 3;
    private static final int RANK_OF_RANDOM = 28;

    private final SystemSteps steps;
    private final Scope scope;
    private final boolean findFast;
    private final BiConsumer<List<Case>, Reason> leftOut;
    private final Rounds rounds;
    private final SecondFaults secondFaults;
    private final RandomPlans randomPlans;
    private final Map<Case, Case> lastingFormOf = new HashMap<>();
    private final Set<Case.Signature> followedUp = new HashSet<>();
    private final Set<Case> playedAgain = new HashSet<>();
    private final String planHash;
    private final List<String> actionsLeftOut;
    private int roundsPlayed;

    /**
     * @param findFast as for {@link Rounds}
     * @param leftOut is told of cases that will not run, or that ran and need not have fired
     */
    public Agenda(SystemSteps steps, Scope scope, long seed, boolean findFast, BiConsumer<List<Case>, Reason> leftOut) {
        this.steps = steps;
        this.scope = scope;
        this.findFast = findFast;
        this.leftOut = leftOut;
        this.secondFaults = new SecondFaults(steps);
        this.randomPlans = new RandomPlans(steps, seed, true);
        Sweep sweep = new Sweep(steps);
        List<Sweep.Attempt> attempts = sweep.attempts();
        List<Case> cases = new ArrayList<>(sweep.clientCases());
        for (Sweep.Attempt attempt : attempts) {
            cases.add(attempt.once());
            attempt.lasting()
                    .filter(any -> scope.includes(attempt.once()))
                    .ifPresent(lasting -> lastingFormOf.put(attempt.once(), lasting));
        }
        planHash = Shard.hash(cases.stream()
                        .filter(scope::allows)
                        .map(Case::name)
                        .sorted()
                        .collect(joining("\n")))
                .toString();
        // Not in the hash: which steps come before the first request's answer is up to the scheduler.
        cases.addAll(sweep.overlaps());
        if (scope.depth() > 1) {
            cases.addAll(new Races(steps).cases());
            cases.addAll(new LostKeys(steps).cases());
            cases.addAll(new WebhookRaces(steps).cases());
            cases.addAll(new LateAnswers(steps).cases());
            cases.addAll(secondFaults.pairs(attempts));
        }
        Set<FaultKind> used = cases.stream()
                .flatMap(planned -> planned.faults().stream())
                .map(Fault::kind)
                .collect(toSet());
        actionsLeftOut = FaultKinds.ALL.stream()
                .filter(kind -> used.contains(kind) && !scope.actions().contains(kind))
                .map(FaultKind::label)
                .toList();
        rounds = new Rounds(cases.stream().filter(scope::includes).toList(), findFast);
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

    public List<Case> next() {
        return rounds.next();
    }

    /** How many cases are still to run, as far as is known. */
    public int remaining() {
        return rounds.size() + lastingFormOf.size();
    }

    /**
     * Learns from {@code attempts}: for each case that fired, how often its key began a step of each name.
     *
     * @return the cases of the sweep that have had all their tries, and never fired
     */
    public List<Case> played(List<Case> round, Map<Case, Map<StepName, Integer>> attempts) {
        // A step that came only through a race may never come again.
        List<Case> neverFired = rounds.finished(round, attempts.keySet());
        neverFired.forEach(planned -> Optional.ofNullable(lastingFormOf.remove(planned))
                .ifPresent(lasting -> leftOut.accept(List.of(lasting), Reason.NEVER_FIRED)));
        leftOut.accept(
                neverFired.stream().filter(planned -> !isOfSweep(planned)).toList(), Reason.NEVER_FIRED);
        round.stream()
                .filter(attempts::containsKey)
                .forEach(planned -> learnFrom(planned, requireNonNull(attempts.get(planned))));
        if (scope.depth() > 1) {
            drawRandomPlans();
        }
        return neverFired.stream().filter(Agenda::isOfSweep).toList();
    }

    private void learnFrom(Case fired, Map<StepName, Integer> attempts) {
        Trace usual = steps.traceOf(fired.flow());
        Case lasting = lastingFormOf.remove(fired);
        if (lasting != null) {
            StepName struck = requireNonNull(lasting.cell()).step();
            // A race may decide whether a step is tried again, and a whole sweep must have the same cases each time.
            if (findFast && attempts.getOrDefault(struck, 0) == usual.count(struck)) {
                leftOut.accept(List.of(lasting), Reason.SAME);
            } else {
                rounds.add(lasting);
            }
        }

        if (fired.faults().size() < scope.depth()
                && !fired.scenario().equals(RandomPlans.SCENARIO)
                && followedUp.add(fired.signature())) {
            List<StepName> extraSteps = attempts.keySet().stream()
                    .filter(name -> requireNonNull(attempts.get(name)) > usual.count(name))
                    .toList();
            secondFaults.after(fired, extraSteps).stream().filter(scope::allows).forEach(rounds::add);
        }
    }

    private void drawRandomPlans() {
        List<Case> drawn = new ArrayList<>();
        for (int count = 0; count < RANDOM_CASES_FOR_EACH_ROUND && !steps.all().isEmpty(); count++) {
            drawn.add(randomPlans.atSteps(scope.depth()).ranked(RANK_OF_RANDOM, null));
        }
        if (++roundsPlayed % ROUNDS_FOR_EACH_RANDOM_PLAN == 0) {
            drawn.add(randomPlans.overTime(scope.depth()).ranked(Rounds.AT_ONCE, null));
        }
        drawn.stream().filter(scope::includes).forEach(rounds::add);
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
        Fault failed = violated.faults().get(0);
        if (violated.faults().size() == 1 && failed.at() != null) {
            leaveOut(planned -> goesAsFarAs(planned.faults().get(0), failed), Reason.LIKE_A_FINDING);
        }
    }

    private static boolean goesAsFarAs(Fault fault, Fault failed) {
        return Objects.equals(fault.at(), failed.at())
                && (fault.treatment().equals(failed.treatment())
                        || (fault.action().equals(failed.action())
                                && failed.repeat().equals(Repeat.ONCE)));
    }

    public void abandon(Reason why) {
        leaveOut(any -> true, why);
    }

    private void leaveOut(Predicate<Case> which, Reason why) {
        List<Case> withdrawn = rounds.withdraw(which);
        leftOut.accept(
                withdrawn.stream()
                        .flatMap(planned ->
                                Stream.concat(Stream.of(planned), Stream.ofNullable(lastingFormOf.remove(planned))))
                        .toList(),
                why);
    }

    public static boolean isOfSweep(Case planned) {
        return planned.scenario().equals(Sweep.SCENARIO);
    }
}
