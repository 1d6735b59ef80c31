package dev.chargeonce.engine.soak;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.engine.round.Round;
import dev.chargeonce.engine.round.Stacks;
import dev.chargeonce.explore.Shrinker;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.Event.CasePlanned;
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
import dev.chargeonce.scenario.Bystanders;
import dev.chargeonce.scenario.ScenarioFile;
import dev.chargeonce.soak.SoakJudge;
import dev.chargeonce.soak.Suspects;
import dev.chargeonce.verdict.Causes;
import dev.chargeonce.verdict.Judgement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** After a soak's load has ended, cuts each finding down to a case that fails alone. Each try is an interval of its own. */
final class SoakShrinking {
    /** For each finding: enough for a few tries that each wait out the bound and need a fresh stack. */
    private static final int BUDGET_IN_BOUNDS = 8;

    private static final int MOST_FINDINGS = 10;

    private final SystemShape shape;
    private final List<Trace> traces;
    private final Planner planner;
    private final Stacks stacks;
    private final Recorder recorder;
    private final SoakJudge judge;
    private long endMs;
    private int tries;

    SoakShrinking(SystemShape shape, List<Trace> traces, long seed, Stacks stacks, Recorder recorder, SoakJudge judge) {
        this.shape = shape;
        this.traces = traces;
        this.planner = new Planner(traces, shape.outboxTables(), seed);
        this.stacks = stacks;
        this.recorder = recorder;
        this.judge = judge;
    }

    /** One shrinking may explain more than it set out to, so the findings are worked out again after each. */
    void shrinkAll() {
        List<Violation> ofTheSoak = judge.judgement().violations();
        Set<Violation> examined = new HashSet<>();
        for (int count = 0; count < MOST_FINDINGS; count++) {
            Judgement whole = judge.judgement();
            Optional<List<Violation>> finding = whole.causes().group(ofTheSoak).stream()
                    .filter(group -> group.stream().noneMatch(examined::contains))
                    .findFirst();
            if (finding.isEmpty()) {
                return;
            }
            examined.addAll(finding.get());
            shrink(finding.get(), whole);
            endInterval();
        }
    }

    private void shrink(List<Violation> finding, Judgement whole) {
        Suspects suspects = Suspects.of(finding, whole);
        // A fault that broke its own order most likely needs no others beside it.
        List<Case> broken = suspects.brokeTheirOwnOrder().stream()
                .flatMap(this::caseOf)
                .map(each -> each.among(Bystanders.NONE, false))
                .toList();
        List<Case> all = new ArrayList<>(broken);
        suspects.struckMeanwhile().stream().flatMap(this::caseOf).forEach(all::add);
        if (all.isEmpty()) {
            return;
        }
        endMs = stacks.realMs() + BUDGET_IN_BOUNDS * stacks.realTimeOfABound().toMillis();
        Deque<String> witnesses = new ArrayDeque<>();
        Predicate<Case> reproduces = candidate -> {
            List<Case> cases = casesOf(candidate);
            Optional<String> witness = firstToShow(finding, cases);
            // A more general file has several cases, and the one that ran alone is the better evidence.
            witness.filter(any -> cases.size() == 1 || witnesses.isEmpty()).ifPresent(witnesses::push);
            return witness.isPresent();
        };
        new Shrinker(shape.outboxTables(), reproduces)
                .shrink(all, Set.copyOf(broken))
                .ifPresentOrElse(
                        smallest -> recordShrunk(finding, witnesses.element(), smallest),
                        () -> recordWholeRound(finding, whole, all));
    }

    private void recordShrunk(List<Violation> finding, String witness, Case smallest) {
        String replay = smallest.named(witness.replaceFirst("^.*?: ", "")).asScenarioFile();
        List<Key> explained = finding.stream()
                .flatMap(each -> Stream.ofNullable(each.key()))
                .distinct()
                .toList();
        recorder.record(now -> new Shrunk(now, witness, replay, explained));
    }

    private void recordWholeRound(List<Violation> finding, Judgement whole, List<Case> suspects) {
        String shownIn =
                requireNonNull(whole.caseOfEachViolation().get(finding.get(0))).name();
        String replay = Document.write(new TreeMap<>(Map.of(
                "about",
                Shrinker.WHOLE_ROUND,
                "cases",
                suspects.stream().map(Case::asFields).toList())));
        recorder.record(now -> new Shrunk(now, shownIn, replay, null));
    }

    /** A soak keeps only the file of a case. */
    private Stream<Case> caseOf(CasePlanned planned) {
        return read(planned.replay()).stream().limit(1).map(each -> each.named(planned.name()));
    }

    private List<Case> casesOf(Case candidate) {
        tries++;
        return read(candidate.asScenarioFile()).stream()
                .map(each -> each.named(each.name().replaceFirst(":", " " + tries + ":")))
                .toList();
    }

    private List<Case> read(String scenarioFile) {
        return planner.cases(
                ScenarioFile.read(Shrinker.SCENARIO, Document.parse(Shrinker.SCENARIO, scenarioFile), shape));
    }

    /** The name of the first of these cases to show the finding again. */
    private Optional<String> firstToShow(List<Violation> finding, List<Case> cases) {
        Rounds rounds = new Rounds(cases);
        while (rounds.hasNext() && stacks.realMs() < endMs) {
            List<Case> round = rounds.next();
            Stacks.Played played = stacks.playLocated(round, new Round.Pace.InStep(traces), "shrinking: try " + tries);
            round.stream()
                    .filter(each -> !played.fired().contains(each))
                    .forEach(each ->
                            recorder.record(now -> new LeftOut(now, each.name(), LeftOut.Reason.NEVER_FIRED, 0, null)));
            if (played.interimJudgement().violations().isEmpty()
                    && !played.fired().isEmpty()) {
                // A round alone may end before a retry comes, which must not land in the next try.
                stacks.lookAgain(played);
            }
            stacks.recordSourceOfLocatedSteps();
            Optional<String> witness = witnessOf(finding, endInterval(), round);
            if (witness.isPresent() || cases.size() == 1) {
                return witness;
            }
            rounds.finished(round, played.result().attempts().keySet());
        }
        return Optional.empty();
    }

    /** Under load, other faults can blur the step at which an order went wrong, but not its symptom or its service. */
    private Optional<String> witnessOf(List<Violation> finding, List<Violation> shown, List<Case> round) {
        Judgement whole = judge.judgement();
        Causes causes = whole.causes();
        Predicate<Violation> isTheFinding = other -> finding.stream()
                .anyMatch(own -> causes.areOne(own, other)
                        || (own.symptom().equals(other.symptom())
                                && causes.of(own)
                                        .service()
                                        .equals(causes.of(other).service())));
        return whole.cases().stream()
                .filter(each -> round.stream()
                        .anyMatch(played -> played.name().equals(each.planned().name())))
                .filter(each ->
                        each.violations().stream().filter(shown::contains).anyMatch(isTheFinding))
                .map(each -> each.planned().name())
                .findFirst();
    }

    private List<Violation> endInterval() {
        List<Violation> violations = judge.add(recorder.endInterval());
        stacks.forgetCases();
        return violations;
    }
}
