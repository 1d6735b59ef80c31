package dev.chargeonce.engine.round;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.Unreachable;
import dev.chargeonce.engine.client.Customer;
import dev.chargeonce.engine.inject.ArmedFaults;
import dev.chargeonce.engine.stack.Background;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.engine.steps.Tracker;
import dev.chargeonce.history.Event.KeyOpened.Role;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.system.SystemFile;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Runs some cases at once, each on a key of its own: set up, arm, send, heal, settle. */
public final class Round {
    /** How the keys of a round move. */
    public sealed interface Pace {
        /** As they come, which is all that a cold stack can be asked for. */
        record Free() implements Pace {}

        /** One pass of the relays at a time, to learn how many each step takes. */
        record Counting() implements Pace {}

        record InStep(List<Trace> traces) implements Pace {}
    }

    /** {@code attempts} has the cases that fired, and how often the key of each began a step of each name. */
    public record Result(
            RoundEnded.Rest rest,
            Map<Case, Map<StepName, Integer>> attempts,
            List<Trace> traces,
            Collection<Customer> customers) {}

    /** A fault may last a day, and a case may have several. */
    private static final Duration LONGEST_FAULTS = Duration.ofDays(7);

    private final StackSession session;
    private final RunningStack stack;
    private final Background background;
    private final RoundClients clients;
    private final Map<Case, Customer> targets = new LinkedHashMap<>();
    private final Map<Case, WorkloadClients> workloads = new LinkedHashMap<>();

    Round(StackSession session) {
        this.session = session;
        this.stack = session.stack();
        this.background = stack.background();
        this.clients = new RoundClients(session);
    }

    Result run(List<Case> cases, Pace pace) {
        List<Customer> bystanders = setUp(cases);
        Settling settling = new Settling(session, clients.customers());
        try (ArmedFaults faults = new ArmedFaults(clients, targets)) {
            faults.begin();
            send(faults, bystanders, pace);
            awaitEndOf(faults, settling, longestFlow(pace));
            faults.heal();
            return result(clients.settle(settling, () -> !faults.isBusy()), faults);
        } finally {
            clients.retryDeadline().expire();
            stack.tracker().gate().open();
        }
    }

    private List<Customer> setUp(List<Case> cases) {
        cases.forEach(planned -> targets.put(planned, open(planned)));
        List<Customer> bystanders = IntStream.range(0, busiest().bystanders().count())
                .mapToObj(any -> clients.open(session.workload().anyOrder(), busiest(), Role.BYSTANDER))
                .toList();
        background.await(clients.customers().stream()
                .filter(customer -> workloads.values().stream().noneMatch(each -> each.usesSetUpOfAnother(customer)))
                .map(customer -> background.run(customer::setUp))
                .toList());
        workloads.values().forEach(WorkloadClients::shareSetUps);
        return bystanders;
    }

    private Customer open(Case planned) {
        if (planned.workload().isEmpty()) {
            return clients.open(session.workload().order(planned.flow()), planned, Role.TARGET);
        }
        WorkloadClients workload = new WorkloadClients(session, clients, planned);
        workloads.put(planned, workload);
        return workload.target();
    }

    private void play(Case planned, ArmedFaults faults) {
        Optional.ofNullable(workloads.get(planned))
                .ifPresentOrElse(
                        workload -> workload.play(faults::play),
                        () -> faults.play(requireNonNull(targets.get(planned))));
    }

    private Case busiest() {
        return Collections.max(
                targets.keySet(),
                Comparator.comparingInt(each -> each.bystanders().count()));
    }

    private void send(ArmedFaults faults, List<Customer> bystanders, Pace pace) {
        Pacer pacer = new Pacer(stack);
        if (pace instanceof Pace.Counting) {
            pacer.countPassesUntil(clients.retryDeadline()::hasExpired);
        }
        List<Trace> traces = pace instanceof Pace.InStep inStep ? inStep.traces() : List.of();
        faults.lastCallIn(pacer.sendInStep(
                targets, traces, (planned, delay) -> clients.start(delay, () -> play(planned, faults))));
        bystanders.forEach(bystander -> clients.start(
                session.workload().pauseIn(busiest().bystanders()), () -> bystander.runFlow(1, () -> {})));
    }

    /** By the control. A flow may wait for a timer that the system file does not state, such as a booking's expiry. */
    private Duration longestFlow(Pace pace) {
        List<Trace> traces = pace instanceof Pace.InStep inStep ? inStep.traces() : List.of();
        return Duration.ofMillis(traces.stream()
                .filter(trace -> targets.keySet().stream()
                        .anyMatch(each -> each.flow().equals(trace.flow())
                                || each.workload().flows().contains(trace.flow())))
                .flatMap(trace -> trace.steps().stream())
                .mapToLong(Trace.Entry::afterMs)
                .max()
                .orElse(0));
    }

    /** Faults are over when none is in force, and none is left that the system will still walk into. */
    private void awaitEndOf(ArmedFaults faults, Settling settling, Duration longestFlow) {
        SystemFile.Timers timers = stack.timers();
        Duration limit = timers.settles().multipliedBy(100).plus(LONGEST_FAULTS);
        boolean ended = background.until(Settling.POLL, limit, () -> {
            if (faults.isBusy()) {
                return false;
            }
            // A fault may be armed at one of the job's own steps.
            settling.reconcileIfDue();
            // A slow answer is not a step yet, so waiting on one is not standing still.
            Duration longestSilence =
                    clients.areDone() ? timers.quietTime() : timers.quietTime().plus(timers.retryBudget());
            long silentMs = stack.nowMs() - faults.lastActivityMs();
            boolean stalled = silentMs > longestSilence.plus(longestFlow).toMillis() && !settling.isMoving();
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
        } catch (Unreachable e) {
            // A crash of the database began during the look.
            return false;
        }
    }

    private Result result(RoundEnded.Rest rest, ArmedFaults faults) {
        Tracker tracker = stack.tracker();
        Map<Case, Map<StepName, Integer>> attempts = targets.entrySet().stream()
                .filter(target -> faults.allFiredAt(target.getValue().key()))
                .collect(toMap(
                        Map.Entry::getKey,
                        target -> tracker.attemptsOf(target.getValue().key())));
        List<Trace> traces = targets.values().stream()
                .map(target -> tracker.traceOf(target.order().flow(), target.key()))
                .toList();
        return new Result(rest, attempts, traces, clients.customers());
    }
}
