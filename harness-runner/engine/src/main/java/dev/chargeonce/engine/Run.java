package dev.chargeonce.engine;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.Unreachable;
import dev.chargeonce.engine.control.Control;
import dev.chargeonce.engine.control.MoneySteps;
import dev.chargeonce.engine.explore.Exploration;
import dev.chargeonce.engine.explore.ExploreSettings;
import dev.chargeonce.engine.round.Locating;
import dev.chargeonce.engine.round.MissedCases;
import dev.chargeonce.engine.round.Progress;
import dev.chargeonce.engine.round.Round;
import dev.chargeonce.engine.round.RunSettings;
import dev.chargeonce.engine.round.StackSession;
import dev.chargeonce.engine.round.Stacks;
import dev.chargeonce.engine.soak.Soak;
import dev.chargeonce.engine.soak.SoakSettings;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.LeftOut;
import dev.chargeonce.history.Event.RunEnded;
import dev.chargeonce.history.Event.RunStarted;
import dev.chargeonce.history.Event.Skipped;
import dev.chargeonce.input.BadInput;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Planner;
import dev.chargeonce.plan.Rounds;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.runfolder.Recorder;
import dev.chargeonce.scenario.Scenario;
import dev.chargeonce.soak.SoakJudge;
import dev.chargeonce.system.SystemFile;
import dev.chargeonce.verdict.Judge;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * A run, from plan to verdict: {@link #control}, then any number of {@link #scenario}s, then {@link #finish}. Each records
 * what happens and only then judges it. A failure of the stack or the harness is recorded too, and makes the run
 * inconclusive.
 */
public final class Run implements AutoCloseable {

    /**
     * After a round that did not settle, the scenario cannot hold, and each further case may cost a stack and the whole
     * bound. The last few still run, as one that missed the round's kill may be the one that shows the worst.
     */
    private static final int MOST_CASES_WORTH_A_FRESH_STACK = 2;

    private final RunSettings settings;
    private final SystemFile system;
    private final Progress progress;
    private final Recorder recorder;
    private final Stacks stacks;
    private final Optional<SoakJudge> soakJudge;
    private final Control control;

    private final Set<String> unasked = new HashSet<>();
    private boolean failed;

    public Run(RunSettings settings, Progress progress) {
        this.settings = settings;
        this.system = settings.system();
        this.progress = progress;
        this.recorder = new Recorder(settings.folder().history(settings.soak()), settings.clock());
        this.stacks = new Stacks(settings, recorder, progress);
        this.control = new Control(system, stacks, recorder);
        String commit = SourceVersion.of(system.file()).orElse(null);

        recorder.record(now -> new RunStarted(
                now,
                Event.FORMAT,
                settings.seed(),
                settings.runtime(),
                system.file().toString(),
                system.variables(),
                system.checkableFacts(),
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                commit));
        recorder.flush();
        this.soakJudge = Optional.of(
                        new SoakJudge(recorder.soFar().run(), settings.folder().stored()))
                .filter(any -> settings.soak());
    }

    /** Runs every flow with no fault, and learns its steps. */
    public Judgement control() {
        return located(control.cases(), judged(control::run));
    }

    /** For a replay: records which line of a service takes each step from now on. */
    public void recordCallSites() {
        attempt(stacks::alwaysLocate);
    }

    /** Leaves out a scenario that nobody asked for by name, if the system's file or steps show nothing for it to strike. Of one that stays, such parts are left out. */
    public Optional<String> skipIfNotApplicable(Scenario scenario) {
        Optional<String> why = scenario.whyNotApplicable()
                .or(() -> failed ? Optional.empty() : planner().whyNoStep(scenario))
                .or(() -> Optional.of("it takes too long on a clock that skips no time")
                        .filter(any -> scenario.slow() && !settings.clock().skipsTime()))
                .filter(any -> !system.requirements().scenarios().contains(scenario.name()));
        why.ifPresent(reason -> recorder.record(now -> new Skipped(now, scenario.name(), reason)));
        if (!system.requirements().scenarios().contains(scenario.name())) {
            unasked.add(scenario.name());
        }
        return why;
    }

    public Judgement scenario(Scenario scenario) {
        boolean mayLeavePartsOut = unasked.contains(scenario.name()) && !failed;
        return scenario(mayLeavePartsOut ? planner().keptToTheStepsThereAre(scenario) : scenario, Set.of());
    }

    /** Leaves out the rest of the scenario's cases once one has violated any of these properties. */
    public Judgement scenario(Scenario scenario, Set<String> enough) {
        Optional<String> lacking = scenario.whyNotApplicable();
        lacking.ifPresentOrElse(
                why -> recorder.trouble(scenario.name() + " cannot fire: " + why),
                () -> scenario.whyPartsDoNotApply()
                        .forEach(why -> recorder.record(now -> new Skipped(now, scenario.name(), why))));
        List<Case> cases = new ArrayList<>();
        Judgement soFar = judged(() -> {
            cases.addAll(lacking.isPresent() ? List.of() : planner().cases(scenario));
            cases.forEach(stacks::announce);
            for (String name : planner().tooEarly(scenario)) {
                recorder.record(now -> new LeftOut(now, name, LeftOut.Reason.KEY_ONLY_IN_REPLY, 1, null));
            }
            Rounds rounds = new Rounds(cases);
            List<Case> missed = new ArrayList<>();
            while (rounds.hasNext()) {
                List<Case> round = rounds.next();
                Stacks.Played played = stacks.play(
                        round,
                        new Round.Pace.InStep(traces()),
                        scenario.name() + ": " + rounds.size() + " of " + cases.size() + " cases to go");
                missed.addAll(rounds.finished(round, played.result().attempts().keySet()));
                if (played.interimJudgement().violations().stream()
                                .anyMatch(violation -> enough.contains(violation.property()))
                        || (stacks.needsRestart()
                                && played.interimJudgement().known().isEmpty()
                                && rounds.size() > MOST_CASES_WORTH_A_FRESH_STACK)) {
                    return;
                }
            }
            // A scenario that struck nothing at all has not been run, whatever kept its steps away.
            if (cases.stream().anyMatch(each -> !each.faults().isEmpty() && !missed.contains(each))) {
                MissedCases missedCases =
                        new MissedCases(stacks, recorder, system.shape().outboxTables());
                missed.forEach(each -> missedCases.tryAgain(each, MoneySteps.of(system, traces())));
            }
        });
        return located(cases, soFar);
    }

    private Judgement located(List<Case> cases, Judgement soFar) {
        return soFar.violations().isEmpty()
                ? soFar
                : judged(() -> Locating.findingsOf(cases, soFar, stacks, new Round.Pace.InStep(traces())));
    }

    /**
     * Plays each case of a scenario that a generator made, once. A generator cannot know which steps its orders will get
     * to, so a case whose fault did not fire is left out.
     */
    public Judgement generated(Scenario scenario) {
        scenario.whyNotApplicable().ifPresent(why -> recorder.trouble(scenario.name() + " cannot fire: " + why));
        return judged(() -> {
            for (Case planned : planner().cases(scenario)) {
                Stacks.Played played = stacks.play(List.of(planned), new Round.Pace.InStep(traces()), scenario.name());
                if (played.fired().isEmpty()) {
                    recorder.record(now -> new LeftOut(now, planned.name(), LeftOut.Reason.NEVER_FIRED, 1, null));
                }
            }
        });
    }

    /** Tries faults that no scenario names, at the steps that the control showed. */
    public void explore(ExploreSettings what) {
        attempt(() -> new Exploration(what, settings, traces(), stacks, recorder, progress).run());
    }

    public void soak(SoakSettings what) {
        attempt(() -> new Soak(what, settings, traces(), stacks, recorder, progress, soakJudge.orElseThrow()).run());
    }

    /** Waits out the quiet time, stops the stack, and judges the whole history as it lies on disk. */
    public Judgement finish() {
        progress.doing("quiet time, then every key again");
        attempt(stacks::finish);
        attempt(() -> {
            if (soakJudge.isEmpty() && Judge.judgeSoFar(recorder.soFar()).outcome() == Outcome.HELD) {
                progress.doing("watching a day of the system's time");
                stacks.running().ifPresent(StackSession::watchADay);
            }
        });
        attempt(stacks::recordSourceOfLocatedSteps);
        progress.doing("stopping the stack, and caching class data if its jars are new");
        stacks.close();
        Clock clock = settings.clock();
        recorder.record(now -> new RunEnded(now, clock.skipped().isZero() ? null : clock.realMs()));
        return closeAndJudge();
    }

    /** Stops everything, and judges what there is. Unless {@link #finish} called it, the run reads as cut short. */
    public Judgement closeAndJudge() {
        // What the dying stack does to the round under way is no evidence.
        Optional<List<Event>> lastInterval = soakJudge.map(any -> recorder.endInterval());
        recorder.close();
        stacks.close();
        lastInterval.ifPresent(events -> soakJudge.orElseThrow().add(events));
        return soakJudge.map(SoakJudge::judgement).orElseGet(settings.folder().stored()::judge);
    }

    public List<Trace> traces() {
        return control.traces();
    }

    /** After the control: what the wire could not follow, and what to add to the system file. */
    public List<String> advice() {
        return control.advice();
    }

    public boolean hasFailed() {
        return failed;
    }

    /** Starts the stack for use by hand, tells its addresses, and returns only if it fails. */
    public void keepUp(Consumer<Map<String, String>> addresses) {
        attempt(() -> {
            RunningStack stack = stacks.current().stack();
            stack.testbed().letTimeBeSkipped(false);
            addresses.accept(stack.testbed().addresses());
            stack.background().await(List.of(new CompletableFuture<Void>()));
        });
    }

    private Planner planner() {
        return new Planner(traces(), system.shape().outboxTables(), settings.seed());
    }

    private Judgement judged(Runnable work) {
        attempt(work);
        attempt(stacks::recordSourceOfLocatedSteps);
        return Judge.judgeSoFar(recorder.soFar());
    }

    private void attempt(Runnable work) {
        try {
            if (!failed) {
                work.run();
            }
        } catch (RunFailure | Unreachable | BadInput | UncheckedIOException e) {
            fail(String.valueOf(e.getMessage()));
        } catch (RuntimeException e) {
            StringWriter stackTrace = new StringWriter();
            e.printStackTrace(new PrintWriter(stackTrace));
            fail("the harness failed: " + stackTrace);
        }
    }

    private void fail(String reason) {
        failed = true;
        recorder.trouble(reason);
    }

    /** Stops everything. Unless {@link #finish} came first, the history reads as cut short. */
    @Override
    public void close() {
        try (recorder) {
            stacks.close();
        }
    }
}
