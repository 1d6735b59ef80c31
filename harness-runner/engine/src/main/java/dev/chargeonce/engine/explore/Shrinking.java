package dev.chargeonce.engine.explore;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.engine.round.Round;
import dev.chargeonce.engine.round.Stacks;
import dev.chargeonce.explore.Shrinker;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.Event.LeftOut;
import dev.chargeonce.history.Event.Shrunk;
import dev.chargeonce.history.Key;
import dev.chargeonce.input.Document;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Planner;
import dev.chargeonce.plan.Rounds;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.runfolder.Recorder;
import dev.chargeonce.scenario.ScenarioFile;
import dev.chargeonce.verdict.Causes;
import dev.chargeonce.verdict.Judge;
import dev.chargeonce.verdict.Judgement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Runs the shrinker's candidates as {@code replay} would run their files, and records the smallest that fails. */
final class Shrinking {
    /** Enough for a few tries that each wait out the bound and need a fresh stack. */
    private static final int BUDGET_IN_BOUNDS = 8;

    /** Violations of one cause, the cases that fired in their round, and those whose own fault broke their key. */
    private record Reproduction(List<Violation> violations, List<Case> fired, Set<Case> broken, String violatedCase) {
        static Reproduction of(List<Violation> violations, Stacks.Played played, Causes causes) {
            List<Violation> ownFirst = violations.stream()
                    .sorted(Comparator.comparing(each -> !causes.isFromOwnFault(each)))
                    .toList();
            Set<String> broken = violations.stream()
                    .filter(causes::isFromOwnFault)
                    .map(causes::ownCase)
                    .collect(toSet());
            // A workload can break its keys with no fault at all, even if it had one that never fired.
            Set<String> violated = violations.stream().map(causes::ownCase).collect(toSet());
            Predicate<Case> isBrokenWorkload = each -> !each.workload().isEmpty() && violated.contains(each.name());
            List<Case> fired = played.cases().stream()
                    .filter(isBrokenWorkload.or(played.fired()::contains))
                    .toList();
            return new Reproduction(
                    ownFirst,
                    fired,
                    fired.stream()
                            .filter(broken.isEmpty() ? isBrokenWorkload : each -> broken.contains(each.name()))
                            .collect(toSet()),
                    causes.ownCase(ownFirst.get(0)));
        }

        BiPredicate<Causes, Violation> sameCause() {
            return (causes, other) -> violations.stream().anyMatch(own -> causes.areOne(own, other));
        }

        /** Each operation that is taken away changes an order's steps, and with them the step that seems to blame. */
        boolean hasSymptomOf(Violation other) {
            return violations.stream().anyMatch(own -> own.symptom().equals(other.symptom()));
        }

        /** A case keeps its name as it shrinks, even once its workload is gone. */
        boolean beganAsWorkload(Case candidate) {
            return fired.stream()
                    .anyMatch(each -> each.equals(candidate) && !each.workload().isEmpty());
        }

        /** In a shared round, what the other cases did to a key can blur the step at which it went wrong. */
        BiPredicate<Causes, Violation> sameService(Causes earlier) {
            String service = earlier.of(violations.get(0)).service();
            return (causes, other) -> causes.of(other).service().equals(service);
        }

        /** A case whose own key was spared may have broken the others', and is then known by the property that it breaks. */
        BiPredicate<Causes, Violation> mayBeBlurredFrom(Case candidate) {
            return (causes, other) -> candidate.bystanders().count() == 0
                    && (broken.contains(candidate)
                            || violations.stream()
                                    .anyMatch(own -> own.property().equals(other.property())));
        }

        List<Key> keys() {
            return violations.stream()
                    .flatMap(each -> Stream.ofNullable(each.key()))
                    .distinct()
                    .toList();
        }
    }

    private final SystemShape shape;
    private final List<Trace> traces;
    private final Planner planner;
    private final Stacks stacks;
    private final Recorder recorder;
    private final List<Stacks.Played> playedRounds = new ArrayList<>();

    /** The scenario files of suspects that broke nothing, which the next finding of their round need not try again. */
    private final Set<String> harmless = new HashSet<>();

    private long endMs;
    private int tries;

    Shrinking(SystemShape shape, List<Trace> traces, long seed, Stacks stacks, Recorder recorder) {
        this.shape = shape;
        this.traces = traces;
        this.planner = new Planner(traces, shape.outboxTables(), seed);
        this.stacks = stacks;
        this.recorder = recorder;
    }

    void shrink(List<Violation> finding, Stacks.Played played, Causes causes) {
        Reproduction first = Reproduction.of(finding, played, causes);
        if (first.fired.isEmpty() || shrinkWithinBudget(first, first.sameService(causes), first.keys())) {
            return;
        }
        // In a shared round a key suffers the faults of all, at whatever step it has then reached.
        renewBudget();
        Optional<Reproduction> elsewhere = Shrinker.widened(first.fired, first.broken).stream()
                .flatMap(wide -> firstToShow(first.sameCause(), casesOf(wide), false).stream())
                .findFirst()
                .filter(other -> shrinkWithinBudget(other, other.sameCause(), first.keys()));
        if (elsewhere.isEmpty()) {
            String round = Document.write(new TreeMap<>(Map.of(
                    "about",
                    Shrinker.WHOLE_ROUND,
                    "cases",
                    first.fired.stream().map(Case::asFields).toList())));
            recorder.record(now -> new Shrunk(now, first.violatedCase, round, null));
        }
    }

    /** The tries since the last call, which may have shown more than was looked for. */
    List<Stacks.Played> takeRounds() {
        List<Stacks.Played> taken = List.copyOf(playedRounds);
        playedRounds.clear();
        return taken;
    }

    private void renewBudget() {
        endMs = stacks.realMs() + BUDGET_IN_BOUNDS * stacks.realTimeOfABound().toMillis();
    }

    /** {@code ofACaseAlone} says what else will do, from the first case to fail alone. */
    private boolean shrinkWithinBudget(
            Reproduction reproduction, BiPredicate<Causes, Violation> ofACaseAlone, List<Key> explained) {
        renewBudget();
        Map<List<String>, Optional<Reproduction>> resultOfPlan = new HashMap<>();
        Deque<Reproduction> witnesses = new ArrayDeque<>();
        Predicate<Case> reproduces = candidate -> {
            BiPredicate<Causes, Violation> wanted = witnesses.isEmpty()
                    ? reproduction.sameCause().or(ofACaseAlone.and(reproduction.mayBeBlurredFrom(candidate)))
                    : witnesses.element().sameCause();
            if (!reproduction.broken.contains(candidate) && harmless.contains(candidate.asScenarioFile())) {
                return false;
            }
            int roundsBefore = playedRounds.size();
            List<Case> cases = casesOf(candidate);
            // A more general file may still mean the very case that has just been run.
            Optional<Reproduction> again = resultOfPlan.computeIfAbsent(
                    cases.stream().map(each -> each.asFields().toString()).toList(),
                    any -> firstToShow(
                            reproduction.beganAsWorkload(candidate)
                                    ? wanted.or((causes, other) -> reproduction.hasSymptomOf(other))
                                    : wanted,
                            cases,
                            reproduction.broken.contains(candidate)));
            List<Stacks.Played> played = playedRounds.subList(roundsBefore, playedRounds.size());
            if (again.isEmpty()
                    && !played.isEmpty()
                    && played.stream()
                            .allMatch(round ->
                                    round.interimJudgement().violations().isEmpty())) {
                harmless.add(candidate.asScenarioFile());
            }
            again.filter(any -> cases.size() == 1 || witnesses.isEmpty()).ifPresent(witnesses::push);
            return again.isPresent();
        };
        Optional<Case> smallest =
                new Shrinker(shape.outboxTables(), reproduces).shrink(reproduction.fired, reproduction.broken);
        smallest.ifPresent(found -> {
            String witness = witnesses.element().violatedCase;
            String replay = found.named(witness.replaceFirst("^.*?: ", "")).asScenarioFile();
            // The larger workloads on the way had other steps, and would each pass for a new finding.
            List<Key> keys = Stream.concat(
                            explained.stream(),
                            resultOfPlan.values().stream()
                                    .filter(any -> reproduction.beganAsWorkload(found))
                                    .flatMap(Optional::stream)
                                    .flatMap(shown -> shown.keys().stream()))
                    .toList();
            recorder.record(now -> new Shrunk(now, witness, replay, keys));
        });
        return smallest.isPresent();
    }

    private List<Case> casesOf(Case candidate) {
        tries++;
        return planner
                .cases(ScenarioFile.read(
                        Shrinker.SCENARIO, Document.parse(Shrinker.SCENARIO, candidate.asScenarioFile()), shape))
                .stream()
                .map(each -> each.named(each.name().replaceFirst(":", " " + tries + ":")))
                .toList();
    }

    /** A case that is {@code expected} to fail gets the quiet time too, as a round alone may end before a retry comes. */
    private Optional<Reproduction> firstToShow(
            BiPredicate<Causes, Violation> wanted, List<Case> cases, boolean expected) {
        Rounds rounds = new Rounds(cases);
        while (rounds.hasNext() && stacks.realMs() < endMs) {
            List<Case> round = rounds.next();
            Stacks.Played played = stacks.playLocated(round, new Round.Pace.InStep(traces), "shrinking: try " + tries);
            playedRounds.add(played);
            round.stream()
                    .filter(each -> !played.result().attempts().containsKey(each))
                    .forEach(each ->
                            recorder.record(now -> new LeftOut(now, each.name(), LeftOut.Reason.NEVER_FIRED, 0, null)));
            boolean looksAgain = expected
                    && played.interimJudgement().violations().isEmpty()
                    && !played.fired().isEmpty();
            if (looksAgain) {
                stacks.lookAgain(played);
            }
            Optional<Reproduction> shown =
                    looksAgain || !played.interimJudgement().violations().isEmpty()
                            ? shownBy(played, wanted)
                            : Optional.empty();
            if (shown.isPresent() || cases.size() == 1) {
                return shown;
            }
            rounds.finished(round, played.result().attempts().keySet());
        }
        return Optional.empty();
    }

    private Optional<Reproduction> shownBy(Stacks.Played played, BiPredicate<Causes, Violation> wanted) {

        Judgement whole = Judge.judgeSoFar(recorder.soFar());
        Causes causes = whole.causes();
        List<Violation> shown = played.violationsIn(whole).stream()
                .filter(each -> wanted.test(causes, each))
                .toList();
        return shown.isEmpty() ? Optional.empty() : Optional.of(Reproduction.of(shown, played, causes));
    }
}
