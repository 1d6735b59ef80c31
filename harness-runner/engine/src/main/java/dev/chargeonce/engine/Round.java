package dev.chargeonce.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.chargeonce.client.Customer;
import dev.chargeonce.deploy.Background;
import dev.chargeonce.deploy.Deployment;
import dev.chargeonce.deploy.RunFailure;
import dev.chargeonce.history.Event.KeyOpened.Role;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.StepName;
import dev.chargeonce.inject.ArmedFaults;
import dev.chargeonce.observe.Databases;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.steps.Tracker;
import dev.chargeonce.system.SystemFile;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs some cases at once, each on a key of its own: set up, arm, send, heal, settle. */
final class Round {
    /** How the keys of a round move. */
    sealed interface Pace {
        /** As they come, which is all that a cold stack can be asked for. */
        record Free() implements Pace {}

        /** One pass of the relays at a time, to learn how many each step takes. */
        record Counting() implements Pace {}

        record Marching(List<Trace> traces) implements Pace {}
    }

    /** {@code attempts} has the cases that fired, and how often the key of each began a step of each name. */
    record Result(
            RoundEnded.Rest rest,
            Map<Case, Map<StepName, Integer>> attempts,
            List<Trace> traces,
            Collection<Customer> customers) {}

    private final Stage stage;
    private final Deployment deployment;
    private final Background background;
    private final Clientele clients;
    private final Map<Case, Customer> targets = new LinkedHashMap<>();

    Round(Stage stage) {
        this.stage = stage;
        this.deployment = stage.deployment();
        this.background = deployment.background();
        this.clients = new Clientele(stage);
    }

    Result run(List<Case> cases, Pace pace) {
        List<Customer> bystanders = setUp(cases);
        Settling settling = new Settling(stage, clients.customers());
        try (ArmedFaults faults = new ArmedFaults(clients, targets)) {
            faults.begin();
            send(faults, bystanders, pace);
            awaitEndOf(faults, settling);
            faults.heal();
            return result(clients.settle(settling, () -> !faults.isBusy()), faults);
        } finally {
            clients.patience().exhaust();
            deployment.tracker().gate().open();
        }
    }

    private List<Customer> setUp(List<Case> cases) {
        cases.forEach(planned ->
                targets.put(planned, clients.open(stage.workload().order(planned.flow()), planned, Role.TARGET)));
        List<Customer> bystanders = IntStream.range(0, busiest().bystanders().count())
                .mapToObj(any -> clients.open(stage.workload().anyOrder(), busiest(), Role.BYSTANDER))
                .toList();
        background.await(clients.customers().stream()
                .map(customer -> background.run(customer::setUp))
                .toList());
        return bystanders;
    }

    private Case busiest() {
        return Collections.max(
                targets.keySet(),
                Comparator.comparingInt(each -> each.bystanders().count()));
    }

    private void send(ArmedFaults faults, List<Customer> bystanders, Pace pace) {
        Pacer pacer = new Pacer(deployment);
        if (pace instanceof Pace.Counting) {
            pacer.countBeatsUntil(clients.patience()::isExhausted);
        }
        List<Trace> traces = pace instanceof Pace.Marching marching ? marching.traces() : List.of();
        faults.lastCallIn(pacer.march(
                targets,
                traces,
                (planned, delay) -> clients.start(delay, () -> faults.play(requireNonNull(targets.get(planned))))));
        bystanders.forEach(bystander ->
                clients.start(stage.workload().pauseIn(busiest().bystanders()), () -> bystander.runFlow(1, () -> {})));
    }

    /** Faults are over when none is in force, and none is left that the system will still walk into. */
    private void awaitEndOf(ArmedFaults faults, Settling settling) {
        SystemFile.Timers timers = deployment.system().timers();
        boolean ended = background.until(Settling.POLL, timers.settles().multipliedBy(100), () -> {
            if (faults.isBusy()) {
                return false;
            }
            // A fault may lie in wait at one of the job's own steps.
            settling.reconcileIfDue();
            // A slow answer is not a step yet, so waiting on one is not standing still.
            Duration patience =
                    clients.areDone() ? timers.quietTime() : timers.quietTime().plus(timers.retryBudget());
            boolean stalled = deployment.recorder().nowMs() - faults.lastActivityMs() > patience.toMillis()
                    && !settling.isMoving();
            return (!faults.anyPending() || stalled || (clients.areDone() && isSettledBetweenFaults(settling)))
                    && !faults.isBusy();
        });
        if (!ended) {
            throw new RunFailure("the faults of a round never came to an end");
        }
    }

    private static boolean isSettledBetweenFaults(Settling settling) {
        try {
            return settling.isSettled();
        } catch (Databases.Unreachable e) {
            // A crash of the database began during the look.
            return false;
        }
    }

    private Result result(RoundEnded.Rest rest, ArmedFaults faults) {
        Tracker tracker = deployment.tracker();
        Map<Case, Map<StepName, Integer>> attempts = targets.entrySet().stream()
                .filter(target -> faults.allFiredAt(target.getValue().key()))
                .collect(toMap(
                        Map.Entry::getKey,
                        target -> tracker.attemptsOf(target.getValue().key())));
        List<Trace> traces = targets.values().stream()
                .map(target -> new Trace(target.order().flow(), tracker.traceOf(target.key())))
                .toList();
        return new Result(rest, attempts, traces, clients.customers());
    }
}
