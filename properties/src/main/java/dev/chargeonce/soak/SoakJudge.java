package dev.chargeonce.soak;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.CasePlanned;
import dev.chargeonce.history.Event.ExitedUnasked;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.Event.RunEnded;
import dev.chargeonce.history.Event.RunStarted;
import dev.chargeonce.history.Event.Soaking;
import dev.chargeonce.history.Event.Trouble;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Policy;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Symptom;
import dev.chargeonce.properties.Verdict;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.verdict.Causes;
import dev.chargeonce.verdict.Judge;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Judgement.CaseVerdict;
import dev.chargeonce.verdict.RunEvidence;
import dev.chargeonce.verdict.SoakMetrics;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Adds up the judgements of a soak's intervals. */
public final class SoakJudge {
    /** A broken system can break every key of a night. More evidence than this would say nothing new. */
    public static final int MOST_KEYS_FOR_EACH_SYMPTOM = 20;

    /** The scenario of the cases that are tried while a finding is shrunk. */
    public static final String SHRINKING = "shrink";

    private static final int MOST_REMARKS = 200;

    private record SymptomInService(Symptom symptom, String service) {}

    private final RunStarted run;
    private final Archive archive;
    private final SoakMetrics metrics = new SoakMetrics();
    private final Map<String, Verdict> verdicts = new LinkedHashMap<>();
    private final Map<String, String> notChecked = new LinkedHashMap<>();
    private final Map<String, CaseVerdict> cases = new LinkedHashMap<>();
    private final Set<String> doubts = new LinkedHashSet<>();
    private final Set<String> nearMisses = new LinkedHashSet<>();
    private final Map<SymptomInService, Integer> keptOfSymptom = new HashMap<>();
    private final List<Violation> kept = new ArrayList<>();
    private final Map<Key, Story> evidence = new LinkedHashMap<>();
    private final List<Judgement.KnownViolation> known = new ArrayList<>();
    private final List<Event> remarks = new ArrayList<>();
    private Judgement.Totals totals = new Judgement.Totals(0, 0, 0, 0);

    public SoakJudge(RunStarted run, Archive archive) {
        this.run = run;
        this.archive = archive;
    }

    /** Judges one more interval, and returns its violations. */
    public synchronized List<Violation> add(List<Event> events) {
        Interval interval = Interval.of(run, events);
        History history = interval.history();
        boolean isControl = totals.keys() == 0;
        Judgement judgement = isControl ? Judge.judgeSoFar(history) : Judge.judgeInterval(history);
        // Only a soak's own cases run under its load. Later ones are tries at shrinking its findings.
        boolean isTry =
                history.cases().stream().anyMatch(planned -> planned.scenario().equals(SHRINKING));
        if (isControl || (isTry && !judgement.violations().isEmpty())) {
            // A finding's order is compared with those of the control, and is shown by those of a try.
            Set<String> judged = judgement.cases().stream()
                    .map(each -> each.planned().name())
                    .collect(toSet());
            history.stories().stream()
                    .filter(story -> judged.contains(story.opened().caseName()))
                    .forEach(story -> evidence.put(story.key(), story));
        }
        int keptBefore = kept.size();
        List<Violation> violations = new ArrayList<>(judgement.violations());
        judgement
                .cases()
                .forEach(each -> cases.put(
                        each.planned().name(),
                        new CaseVerdict(
                                each.planned(),
                                each.fired(),
                                keep(history, each.violations(), isTry),
                                each.doubts().stream().limit(1).toList())));
        LateDuplicates late = new LateDuplicates(interval);
        late.find(archive, (old, violation) -> {
            if (addLate(old, violation)) {
                violations.add(violation);
            }
        });
        judgement.properties().forEach((name, verdict) -> verdicts.merge(name, verdict, SoakJudge::sum));
        notChecked.putAll(judgement.notChecked());
        notChecked.keySet().removeAll(verdicts.keySet());
        List<String> own = new ArrayList<>(
                history.stories().isEmpty() || isTry
                        ? history.all(Trouble.class).stream()
                                .map(Trouble::reason)
                                .toList()
                        : judgement.doubts());
        RunEvidence.strayMoney(history.moneyWithoutKey()).ifPresent(own::remove);
        RunEvidence.strayMoney(late.strayMoney()).ifPresent(own::add);
        remember(doubts, own);
        remember(nearMisses, judgement.nearMisses());
        remember(known, judgement.known());
        remarks.addAll(history.all(Soaking.class));
        remarks.addAll(history.all(Event.LeftOut.class));
        if (kept.size() > keptBefore) {
            keepCircumstances(history, isTry);
        }
        remarks.addAll(history.all(Event.SourceRead.class));
        remarks.addAll(history.all(Event.Shrunk.class));
        remarks.addAll(history.all(RunEnded.class));
        remarks.addAll(history.all(Event.ClockUsed.class));
        remarks.addAll(history.all(Event.Watched.class));
        remarks.addAll(history.all(Event.ArchiveDropped.class));
        remarks.addAll(history.all(Event.NetworkUnseen.class));
        remarks.addAll(
                history.all(ExitedUnasked.class).stream().limit(MOST_REMARKS).toList());
        totals = totals.plus(judgement.totals());
        if (!isTry) {
            metrics.add(
                    history,
                    violations.stream()
                            .flatMap(each -> Stream.ofNullable(each.key()))
                            .collect(toSet()));
        }
        return violations;
    }

    /** What explains a finding but is in no order's story. Under load, rows and records would be too many. */
    private void keepCircumstances(History history, boolean isTry) {
        remarks.addAll(history.all(Event.Killed.class));
        if (isTry) {
            remarks.addAll(history.all(Event.Located.class));
            remarks.addAll(history.all(Event.RowCommitted.class));
            remarks.addAll(history.all(Event.Published.class));
        }
    }

    /** Returns whether it counts, as a known finding does not. */
    private boolean addLate(History old, Violation violation) {
        CasePlanned planned = old.caseNamed(
                old.story(requireNonNull(violation.key())).opened().caseName());
        Optional<Policy.Known> entry =
                run.means().policy().covering(violation.property(), planned.name(), violation.claim());
        if (entry.isPresent()) {
            remember(known, List.of(new Judgement.KnownViolation(violation, planned.name(), entry.get())));
            verdicts.merge(violation.property(), new Verdict.Known(1), SoakJudge::sum);
            return false;
        }
        CaseVerdict earlier = cases.getOrDefault(planned.name(), new CaseVerdict(planned, false, List.of(), List.of()));
        List<Violation> all = Stream.concat(
                        earlier.violations().stream(), keep(old, List.of(violation), false).stream())
                .toList();
        cases.put(planned.name(), new CaseVerdict(planned, earlier.fired(), all, earlier.doubts()));
        return true;
    }

    private List<Violation> keep(History history, List<Violation> violations, boolean all) {
        Causes causes = new Causes(history, violations);
        List<Violation> worthKeeping = violations.stream()
                .filter(violation -> all
                        || keptOfSymptom.merge(
                                        new SymptomInService(
                                                violation.symptom(),
                                                causes.of(violation).service()),
                                        1,
                                        Integer::sum)
                                <= MOST_KEYS_FOR_EACH_SYMPTOM)
                .toList();
        for (Violation violation : worthKeeping) {
            kept.add(violation);
            Optional.ofNullable(violation.key()).ifPresent(key -> evidence.put(key, history.story(key)));
        }
        return worthKeeping;
    }

    private static Verdict sum(Verdict earlier, Verdict later) {
        if (earlier instanceof Verdict.Held one && later instanceof Verdict.Held other) {
            return new Verdict.Held(one.checked() + other.checked(), one.unit());
        }
        // Why an interval proved nothing is among the doubts. Violations are listed from those kept.
        boolean keep = earlier instanceof Verdict.Known
                || (earlier instanceof Verdict.Held && !(later instanceof Verdict.Known));
        return keep ? earlier : later;
    }

    private static <T> void remember(Collection<T> remarks, List<T> more) {
        more.stream().limit(Math.max(0, MOST_REMARKS - remarks.size())).forEach(remarks::add);
    }

    /** The verdict on all intervals so far. Its history has only the keys that are evidence. */
    public synchronized Judgement judgement() {
        List<Event> events = new ArrayList<>(List.of(run));
        events.addAll(remarks);
        cases.values().forEach(each -> events.add(each.planned()));
        Set<Event> told = new LinkedHashSet<>();
        for (Story story : evidence.values()) {
            events.add(story.opened());
            story.events()
                    .forEach(event ->
                            told.add(event instanceof RoundEnded round ? round.only(evidence.keySet()) : event));
        }
        events.addAll(told);
        Map<String, Verdict> all = new LinkedHashMap<>(verdicts);
        kept.stream()
                .collect(groupingBy(Violation::property))
                .forEach((name, violations) -> all.put(name, new Verdict.Violated(violations)));
        List<String> allDoubts = new ArrayList<>(doubts);
        if (remarks.stream().noneMatch(RunEnded.class::isInstance)) {
            allDoubts.add(Judge.CUT_SHORT);
        } else if (cases.values().stream()
                .noneMatch(each -> each.fired() && !each.planned().actions().isEmpty())) {
            allDoubts.add("no fault fired");
        }
        return new Judgement(
                new History(events),
                all,
                notChecked,
                List.copyOf(cases.values()),
                allDoubts,
                List.copyOf(nearMisses),
                List.copyOf(known),
                totals,
                Optional.of(metrics));
    }
}
