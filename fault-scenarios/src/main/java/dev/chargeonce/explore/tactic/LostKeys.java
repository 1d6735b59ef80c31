package dev.chargeonce.explore.tactic;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Hold;
import dev.chargeonce.fault.Peer;
import dev.chargeonce.fault.Restart;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.fault.kind.Crash;
import dev.chargeonce.fault.kind.Expire;
import dev.chargeonce.fault.kind.RepeatOrder;
import dev.chargeonce.history.StepKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A key-value store loses keys, and the client repeats its order. That shows a lock, or a record of
 * an idempotency key, that only the store has.
 */
record LostKeys(SystemSteps steps) {
    /** A rival that shares the held reply's connection cannot show that it has had its turn, so the hold needs a limit. */
    private static final TimeSpan LONGEST_WAIT_FOR_A_RIVAL = TimeSpan.ofMillis(1_000);

    private static final Fault REPEAT_AFTERWARDS = RepeatOrder.inTurn().when(Fault.Moment.AFTERWARDS);

    Stream<Candidate> candidates() {
        List<Candidate> cases = new ArrayList<>();
        // With no key to repeat an order under, the expiry alone is left, and the sweep has that.
        if (REPEAT_AFTERWARDS.suits(steps.shape())) {
            steps.all().stream()
                    .filter(step -> step.entry().is(StepTrait.EXPIRING))
                    .forEach(step -> cases.addAll(expiries(step)));
        }
        for (SystemShape.Server server : steps.shape().serversInOrder()) {
            if (server.role() == ServerRole.KEY_VALUE) {
                steps.traces().forEach(trace -> cases.addAll(crashes(server.name(), steps.stepsOf(trace))));
            }
        }
        return cases.stream();
    }

    private static List<Candidate> expiries(FlowStep step) {
        Fault expiry = Fault.of(new Expire(), step.pattern());
        Fault withReplyHeld = expiry.held(new Hold(LONGEST_WAIT_FOR_A_RIVAL, Races.UNTIL_A_RIVAL_HAS_HAD_ITS_TURN));
        return List.of(
                step.candidate(Races.SCENARIO, "", expiry, REPEAT_AFTERWARDS),
                step.candidate(Races.SCENARIO, "", withReplyHeld, RepeatOrder.allAtOnce()));
    }

    /** Once between the commands and the commit that they guard, and once after all that the flow stores. */
    private List<Candidate> crashes(String server, List<FlowStep> flow) {
        Optional<FlowStep> guardedCommit = flow.stream()
                .dropWhile(step -> step.kind() != StepKind.COMMAND)
                .filter(step ->
                        steps.is(StepPattern.Sort.HANDLER_COMMIT, step.entry().name()))
                .findFirst();
        Optional<FlowStep> lastCommand =
                flow.stream().filter(step -> step.kind() == StepKind.COMMAND).reduce((earlier, later) -> later);
        return Stream.concat(
                        guardedCommit.map(step -> crash(server, step, Fault.Moment.STEP)).stream(),
                        lastCommand.map(step -> crash(server, step, Fault.Moment.FINAL)).stream())
                .toList();
    }

    private Candidate crash(String server, FlowStep step, Fault.Moment moment) {
        Fault crash = Fault.of(new Crash(new Peer(server), Restart.AT_ONCE), step.pattern())
                .when(moment);
        Fault[] faults = Stream.of(crash, REPEAT_AFTERWARDS)
                .filter(fault -> fault.suits(steps.shape()))
                .toArray(Fault[]::new);
        return step.candidate(
                        Races.SCENARIO,
                        ", of " + server + (moment == Fault.Moment.FINAL ? " once the order is final" : ""),
                        faults)
                .asOutage();
    }
}
