package dev.chargeonce.engine.explore;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.api.stack.Instance;
import dev.chargeonce.engine.control.MoneySteps;
import dev.chargeonce.engine.round.MissedCases;
import dev.chargeonce.engine.round.Progress;
import dev.chargeonce.engine.round.Round;
import dev.chargeonce.engine.round.RunSettings;
import dev.chargeonce.engine.round.Stacks;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.explore.Agenda;
import dev.chargeonce.explore.Scope;
import dev.chargeonce.explore.tactic.Abilities;
import dev.chargeonce.explore.tactic.Sweep;
import dev.chargeonce.explore.tactic.SystemSteps;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.Event.Exploring;
import dev.chargeonce.history.Event.LeftOut;
import dev.chargeonce.history.Event.LeftOut.Reason;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.runfolder.Recorder;
import dev.chargeonce.system.Service;
import dev.chargeonce.system.SystemFile;
import java.util.List;

/** Plays an agenda until it is done or its time is up, and has each round's violations looked into. */
public final class Exploration {
    /** Once so much of the budget is spent, what the run cannot hold without goes first. */
    private static final double SHARE_OF_THE_BUDGET_FOR_BREADTH = 0.6;

    private final ExploreSettings settings;
    private final List<Trace> traces;
    private final List<StepName> moneySteps;
    private final Abilities abilities;
    private final Stacks stacks;
    private final Recorder recorder;
    private final Agenda agenda;
    private final Triage triage;
    private final MissedCases missedCases;
    private int fired;

    public Exploration(
            ExploreSettings settings,
            RunSettings run,
            List<Trace> traces,
            Stacks stacks,
            Recorder recorder,
            Progress progress) {
        this.settings = settings;
        SystemFile system = run.system();
        this.moneySteps = MoneySteps.of(system, traces);
        this.abilities = abilitiesOf(stacks.running().orElseGet(stacks::current).stack());
        this.traces = traces;
        this.stacks = stacks;
        this.recorder = recorder;
        SystemShape shape = system.shape();
        this.agenda = new Agenda(
                new SystemSteps(shape, traces, abilities),
                settings.scope(),
                run.seed(),
                settings.failFast() || settings.budget().isPresent(),
                this::leaveOut);
        this.triage =
                new Triage(agenda, new Shrinking(shape, traces, run.seed(), stacks, recorder), recorder, progress);
        this.missedCases = new MissedCases(stacks, recorder, shape.outboxTables());
    }

    private static Abilities abilitiesOf(RunningStack stack) {
        return new Abilities(
                stack.background().clock().skipsTime(),
                stack.system().services().stream()
                        .filter(service -> !service.hasFixedPort())
                        .map(Service::name)
                        .collect(toSet()),
                stack.fleet().all().stream()
                        .filter(stack.testbed()::hasProbe)
                        .map(Instance::service)
                        .collect(toSet()));
    }

    public void run() {
        Scope scope = settings.scope();
        recorder.record(now -> new Exploring(
                now,
                scope.depth(),
                scope.shard().index(),
                scope.shard().count(),
                agenda.planHash(),
                moneySteps,
                agenda.actionsLeftOut()));
        leaveOut(agenda.tooEarly(), Reason.KEY_ONLY_IN_REPLY);
        if (!agenda.hasNext()) {
            recorder.trouble("there is nothing to explore: no action that was asked for applies to a step");
        }
        settings.budget().filter(any -> !abilities.skipsTime()).ifPresent(agenda::leaveOutThoseLongerThan);

        while (agenda.hasNext()) {
            if (settings.failFast() && triage.hasFindings()) {
                agenda.abandon(Reason.STOPPED);
            } else if (hasSpent(1)) {
                agenda.abandon(Reason.OVER_BUDGET);
            } else {
                play(agenda.next(hasSpent(SHARE_OF_THE_BUDGET_FOR_BREADTH) ? moneySteps : List.of()));
            }
        }
        stacks.finish();
        triage.finish();
        if (fired == 0 && !triage.hasFindings()) {
            recorder.trouble("no fault fired before the exploration ended");
        }
    }

    private boolean hasSpent(double shareOfTheBudget) {
        return settings.budget()
                .filter(budget -> stacks.realMs() >= shareOfTheBudget * budget.toMillis())
                .isPresent();
    }

    private void play(List<Case> round) {
        Stacks.Played played = stacks.play(
                round,
                new Round.Pace.InStep(traces),
                "exploring: " + fired + " cases fired, " + agenda.remaining() + " to go");
        List<Case> missed = agenda.played(round, Sightings.of(played), played.took());
        takeIn(played);
        // The verdict itself requires each kind of fault at each step that moves money, in any flow.
        missed.forEach(each -> missedCases.tryAgain(each, List.of()).forEach(this::takeIn));
    }

    private void takeIn(Stacks.Played played) {
        fired += played.fired().size();
        triage.examine(played);
    }

    /** Other cases that were never dealt are too many to name. */
    private void leaveOut(List<Case> cases, Reason why) {
        int unnamed = 0;
        for (Case planned : cases) {
            if (Sweep.has(planned) || stacks.wasAnnounced(planned)) {
                recorder.record(now -> new LeftOut(now, planned.name(), why, 1, planned.cell()));
            } else {
                unnamed++;
            }
        }
        int count = unnamed;
        if (count > 0) {
            recorder.record(now -> new LeftOut(now, "cases outside the coverage table", why, count, null));
        }
    }
}
