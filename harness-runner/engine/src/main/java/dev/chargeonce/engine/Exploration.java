package dev.chargeonce.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.explore.Agenda;
import dev.chargeonce.explore.Scope;
import dev.chargeonce.explore.Terrain;
import dev.chargeonce.history.Event.Exploring;
import dev.chargeonce.history.Event.LeftOut;
import dev.chargeonce.history.Event.LeftOut.Reason;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.scenario.SystemShape;
import dev.chargeonce.store.Recorder;
import dev.chargeonce.verdict.Causes;
import dev.chargeonce.verdict.Judge;
import dev.chargeonce.verdict.Judgement;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Plays an agenda until it is done or its time is up, and shrinks each new finding as it comes. */
final class Exploration {
    private final ExploreSettings settings;
    private final Stages stages;
    private final Recorder recorder;
    private final Progress progress;
    private final Round.Pace pace;
    private final Agenda agenda;
    private final Shrinking shrinking;
    private final Set<String> knownSymptoms = new HashSet<>();
    private int fired;

    Exploration(
            ExploreSettings settings,
            RunSettings run,
            List<Trace> traces,
            Stages stages,
            Recorder recorder,
            Progress progress) {
        this.settings = settings;
        this.stages = stages;
        this.recorder = recorder;
        this.progress = progress;
        this.pace = new Round.Pace.Marching(traces);
        SystemShape shape = run.system().shape();
        this.agenda = new Agenda(
                new Terrain(shape, traces),
                settings.scope(),
                run.seed(),
                settings.failFast() || settings.budget().isPresent(),
                this::leaveOut);
        this.shrinking = new Shrinking(shape, traces, run.seed(), stages, recorder);
    }

    void run() {
        Scope scope = settings.scope();
        recorder.record(now -> new Exploring(
                now, scope.depth(), scope.shard().index(), scope.shard().count(), agenda.planHash()));
        if (!agenda.hasNext()) {
            recorder.trouble("there is nothing to explore: no action that was asked for applies to a step");
        }
        Judge.judgeSoFar(recorder.soFar())
                .violations()
                .forEach(violation -> knownSymptoms.add(Causes.symptomOf(violation)));
        while (agenda.hasNext()) {
            if (settings.failFast() && !knownSymptoms.isEmpty()) {
                agenda.abandon(Reason.STOPPED);
            } else if (settings.budget()
                    .filter(budget -> recorder.nowMs() >= budget.toMillis())
                    .isPresent()) {
                agenda.abandon(Reason.OVER_BUDGET);
            } else {
                play(agenda.next());
            }
        }
        if (fired == 0 && knownSymptoms.isEmpty()) {
            recorder.trouble("no fault fired before the exploration ended");
        }
    }

    private void play(List<Case> round) {
        Stages.Played played =
                stages.play(round, pace, "exploring: " + fired + " cases fired, " + agenda.remaining() + " to go");
        Map<Case, Map<StepName, Integer>> attempts = played.result().attempts();
        fired += attempts.size();
        agenda.played(round, attempts);
        if (!played.glance().violations().isEmpty()) {
            Set<Violation> confirmed =
                    new HashSet<>(Judge.judgeSoFar(recorder.soFar()).violations());
            List<Case> struck = round.stream().filter(attempts::containsKey).toList();
            // Under --fail-fast only the first is shrunk, and one that broke a struck key has the best chance.
            Causes.group(played.glance().violations().stream()
                            .filter(confirmed::contains)
                            .toList())
                    .stream()
                    .sorted(Comparator.comparing(
                            cause -> brokenBy(cause, struck, played.glance()).isEmpty()))
                    .forEach(cause -> examine(cause, struck, played.glance()));
        }
    }

    private void examine(List<Violation> cause, List<Case> firedCases, Judgement round) {
        Set<String> symptoms = cause.stream().map(Causes::symptomOf).collect(toSet());
        Set<Case> broken = brokenBy(cause, firedCases, round);
        boolean isNew = Collections.disjoint(symptoms, knownSymptoms);
        if (isNew && !(settings.failFast() && !knownSymptoms.isEmpty())) {
            progress.found(cause.get(0));
            shrinking.shrink(
                    firedCases,
                    broken,
                    symptoms,
                    requireNonNull(round.caseOfEachViolation().get(cause.get(0)))
                            .name());
        }
        knownSymptoms.addAll(symptoms);
        if (stages.isSpoilt()) {
            broken.forEach(agenda::skipThoseLike);
        }
    }

    private static Set<Case> brokenBy(List<Violation> cause, List<Case> firedCases, Judgement round) {
        Set<String> names = round.cases().stream()
                .filter(each -> !Collections.disjoint(each.violations(), cause))
                .map(each -> each.planned().name())
                .collect(toSet());
        return firedCases.stream().filter(each -> names.contains(each.name())).collect(toSet());
    }

    /** Deeper cases that were never dealt are too many to name. */
    private void leaveOut(List<Case> cases, Reason why) {
        int unnamed = 0;
        for (Case planned : cases) {
            if (Agenda.isOfSweep(planned) || stages.wasAnnounced(planned)) {
                recorder.record(now -> new LeftOut(now, planned.name(), why, 1, planned.cell()));
            } else {
                unnamed++;
            }
        }
        int count = unnamed;
        if (count > 0) {
            recorder.record(now -> new LeftOut(now, "races, second faults and random plans", why, count, null));
        }
    }
}
