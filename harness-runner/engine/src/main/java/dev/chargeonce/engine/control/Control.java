package dev.chargeonce.engine.control;

import dev.chargeonce.api.commit.LoggedCommit;
import dev.chargeonce.engine.round.Round;
import dev.chargeonce.engine.round.StackSession;
import dev.chargeonce.engine.round.Stacks;
import dev.chargeonce.history.Writes;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.runfolder.Recorder;
import dev.chargeonce.scenario.Catalogue;
import dev.chargeonce.system.SystemFile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Runs every flow with no fault, and learns its steps. It takes two keys of a flow to tell their ids from shared ones,
 * and more if a cold start made one of them retry, or if the database's log gave a step another name.
 */
public final class Control {
    private static final int MOST_ROUNDS_TO_AGREE = 4;
    private static final int MOST_ROUNDS_TO_LEARN_NAMES = 4;

    private final SystemFile system;
    private final List<Case> cases;
    private final Stacks stacks;
    private final Recorder recorder;
    private List<Trace> traces = List.of();
    private long namesFinalSinceMs;

    public Control(SystemFile system, Stacks stacks, Recorder recorder) {
        this.system = system;
        this.cases = system.flows().keySet().stream()
                .map(flow -> Case.faultFree(Catalogue.CONTROL, flow))
                .toList();
        this.stacks = stacks;
        this.recorder = recorder;
    }

    public void run() {
        cases.forEach(stacks::announce);
        int learning = 0;
        int agreeing = 0;
        while (agreeing < MOST_ROUNDS_TO_AGREE) {
            int corrections = stacks.databases().corrections();
            List<Trace> earlier = agreeing == 0 ? List.of() : traces;
            play(earlier);
            List<LoggedCommit> unexplained = unexplainedCommits();
            if (!stacks.needsRestart()
                    && (!unexplained.isEmpty() || stacks.databases().corrections() > corrections)
                    && learning++ < MOST_ROUNDS_TO_LEARN_NAMES) {
                agreeing = 0;
                namesFinalSinceMs = stacks.nowMs();
                continue;
            }
            unexplained.stream()
                    .limit(1)
                    .forEach(
                            commit -> recorder.trouble(
                                    "the database's log shows '" + new Writes(commit.writes())
                                            + "' for an order, and no one statement on the wire accounts for it, so no fault can be aimed at it"));
            agreeing++;
            if (stacks.needsRestart() || (!earlier.isEmpty() && stepCount(traces) == stepCount(earlier))) {
                break;
            }
        }
        stacks.databases().fixNames();
    }

    private void play(List<Trace> earlier) {
        boolean cold = traces.isEmpty();
        Stacks.Played played = stacks.play(
                cases,
                cold ? new Round.Pace.Free() : new Round.Pace.Counting(),
                Catalogue.CONTROL + ": every flow with no fault");
        List<Trace> seen = played.result().traces();
        if (!earlier.isEmpty()) {
            Advice.onUnseenCalls(played.interimJudgement().history(), seen).ifPresent(recorder::trouble);
            IdleRaces.in(system, played.interimJudgement().history(), seen).forEach(recorder::trouble);
            if (!system.checkableFacts().gateway()) {
                Advice.onUnseenPayments(played.interimJudgement().history(), seen, system.books())
                        .ifPresent(recorder::trouble);
            }
        }
        traces = earlier.isEmpty()
                ? seen
                : IntStream.range(0, seen.size())
                        .mapToObj(flow -> seen.get(flow).confirmedBy(earlier.get(flow)))
                        .toList();
    }

    private List<LoggedCommit> unexplainedCommits() {
        StackSession session = stacks.running().orElseThrow();
        List<LoggedCommit> unexplained = session.observers().commits().takeUnexplained().stream()
                .filter(commit ->
                        session.stack().tracker().namesAKey(commit.ids().get()))
                .toList();
        if (!unexplained.isEmpty()) {
            // A service may make its functions only when it first needs them.
            session.observers().commits().learnRoutines();
        }
        return unexplained;
    }

    private static int stepCount(List<Trace> traces) {
        return traces.stream().mapToInt(trace -> trace.steps().size()).sum();
    }

    public List<Case> cases() {
        return cases;
    }

    public List<Trace> traces() {
        return traces;
    }

    /** What the wire could not follow, and what to add to the system file. */
    public List<String> advice() {
        List<String> advice = new ArrayList<>(
                traces.isEmpty() ? List.of() : Advice.onSteps(recorder.soFar(), traces, namesFinalSinceMs));
        stacks.running()
                .ifPresent(session ->
                        advice.addAll(Advice.onLinks(session.stack().fleet().all())));
        return advice;
    }
}
