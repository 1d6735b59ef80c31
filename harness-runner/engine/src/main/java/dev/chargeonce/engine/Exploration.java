package dev.chargeonce.engine;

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
            // One that broke a struck key has the best chance, and may turn out to explain the others.
            Causes.group(played.glance().violations().stream()
                            .filter(confirmed::contains)
                            .toList())
                    .stream()
                    .map(cause -> Map.entry(cause.get(0), Shrinking.Showing.of(cause, round, played)))
                    .sorted(Comparator.comparing(
                            cause -> cause.getValue().broken().isEmpty()))
                    .forEach(cause -> examine(cause.getKey(), cause.getValue()));
        }
    }

    private void examine(Violation first, Shrinking.Showing showing) {
        if (Collections.disjoint(showing.symptoms(), knownSymptoms)) {
            progress.found(first);
            shrinking.shrink(showing, first.property());
        }
        knownSymptoms.addAll(showing.symptoms());
        if (stages.isSpoilt()) {
            showing.broken().forEach(agenda::skipThoseLike);
        }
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
