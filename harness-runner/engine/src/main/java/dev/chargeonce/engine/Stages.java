package dev.chargeonce.engine;

import dev.chargeonce.history.Event.CasePlanned;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Workload;
import dev.chargeonce.store.Recorder;
import dev.chargeonce.verdict.Judge;
import dev.chargeonce.verdict.Judgement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Plays the rounds of a run, on one stack for as long as that is sound, and takes a first look at each. */
final class Stages implements AutoCloseable {
    /** A round, with what its own events show. Only the whole history can confirm those violations. */
    record Played(Round.Result result, Judgement glance) {}

    private final RunSettings settings;
    private final Recorder recorder;
    private final Progress progress;
    private final Workload workload;
    private final Map<Case, CasePlanned> announced = new HashMap<>();
    private volatile @Nullable Stage stage;

    Stages(RunSettings settings, Recorder recorder, Progress progress) {
        this.settings = settings;
        this.recorder = recorder;
        this.progress = progress;
        this.workload = new Workload(settings.seed(), settings.system().flows().keySet());
    }

    /** From here on the case must fire, or be accounted for. */
    CasePlanned announce(Case planned) {
        return announced.computeIfAbsent(planned, any -> {
            List<String> actions = planned.faults().stream()
                    .map(fault -> fault.action().label())
                    .toList();
            var event = new CasePlanned(
                    recorder.nowMs(),
                    planned.name(),
                    planned.scenario(),
                    actions,
                    planned.permanent(),
                    planned.asScenarioFile(),
                    planned.cell());
            recorder.record(now -> event);
            return event;
        });
    }

    /** A soak judges its cases interval by interval. */
    void forgetCases() {
        announced.clear();
        Optional.ofNullable(stage).ifPresent(Stage::forgetCustomers);
    }

    boolean wasAnnounced(Case planned) {
        return announced.containsKey(planned);
    }

    Played play(List<Case> cases, Round.Pace pace, String activity) {
        List<CasePlanned> planned = cases.stream().map(this::announce).toList();
        Stage current = current();
        progress.doing(activity);
        int mark = recorder.mark();
        Round.Result result = current.play(cases, pace);
        Judgement glance = Judge.judgeSoFar(recorder.since(mark, planned));
        if (glance.violations().stream().anyMatch(violation -> violation.key() == null)) {
            // It would show again in every later round, as it is no one key's.
            current.spoil();
        }
        return new Played(result, glance);
    }

    boolean isSpoilt() {
        return Optional.ofNullable(stage).filter(Stage::isSpoilt).isPresent();
    }

    Optional<Stage> running() {
        return Optional.ofNullable(stage);
    }

    Stage current() {
        Stage current = stage;
        if (current == null || current.isSpoilt()) {
            finish();
            close();
            progress.doing("starting the stack");
            current = new Stage(settings, recorder, workload);
            stage = current;
            current.prepare();
        }
        return current;
    }

    /** Waits out the quiet time, and looks at every key again. */
    void finish() {
        Optional.ofNullable(stage).ifPresent(Stage::finish);
    }

    @Override
    public void close() {
        Optional.ofNullable(stage).ifPresent(Stage::close);
        stage = null;
    }
}
