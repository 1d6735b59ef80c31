package dev.chargeonce.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.chargeonce.client.Customer;
import dev.chargeonce.client.Patience;
import dev.chargeonce.client.Sender;
import dev.chargeonce.deploy.Background;
import dev.chargeonce.deploy.Deployment;
import dev.chargeonce.deploy.RunFailure;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Event.KeyOpened.Role;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.StepName;
import dev.chargeonce.inject.ArmedFaults;
import dev.chargeonce.inject.Scene;
import dev.chargeonce.observe.Auditor;
import dev.chargeonce.observe.Databases;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.plan.Workload;
import dev.chargeonce.system.SystemFile;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;

/** Runs some cases at once, each on a key of its own: set up, arm, send, heal, settle. */
final class Round implements Scene {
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
            List<Customer> customers) {}

    private final Deployment deployment;
    private final Workload workload;
    private final Customer.Counter counter;
    private final Background background;
    private final Map<Case, Customer> targets = new LinkedHashMap<>();
    private final Map<Key, Case> caseOfKey = new ConcurrentHashMap<>();
    private final List<Customer> customers = new CopyOnWriteArrayList<>();
    private final List<CompletableFuture<Void>> flows = new CopyOnWriteArrayList<>();

    Round(Deployment deployment, Workload workload, Sender sender, Auditor auditor) {
        this.deployment = deployment;
        this.workload = workload;
        this.counter = new Customer.Counter(deployment, sender, auditor, new Patience());
        this.background = deployment.background();
    }

    Result run(List<Case> cases, Pace pace) {
        List<Customer> bystanders = setUp(cases);
        Settling settling = new Settling(deployment, counter.auditor(), customers);
        try (ArmedFaults faults = new ArmedFaults(this, targets)) {
            faults.begin();
            send(faults, bystanders, pace);
            awaitEndOf(faults, settling);
            faults.heal();
            long healedMs = deployment.recorder().nowMs();
            RoundEnded.Rest rest = settling.await(
                    () -> Math.max(healedMs, counter.patience().lastNewRequestMs()),
                    () -> clientsAreDone() && !faults.isBusy());
            Map<Case, Map<StepName, Integer>> attempts = targets.entrySet().stream()
                    .filter(target -> faults.allFiredAt(target.getValue().key()))
                    .collect(toMap(
                            Map.Entry::getKey,
                            target -> deployment
                                    .tracker()
                                    .attemptsOf(target.getValue().key())));
            List<Trace> traces = targets.values().stream()
                    .map(target -> new Trace(
                            target.order().flow(), deployment.tracker().traceOf(target.key())))
                    .toList();
            return new Result(rest, attempts, traces, customers);
        } finally {
            counter.patience().exhaust();
            deployment.tracker().gate().open();
        }
    }

    private List<Customer> setUp(List<Case> cases) {
        cases.forEach(planned -> targets.put(planned, open(workload.order(planned.flow()), planned, Role.TARGET)));
        Case busiest = busiest();
        List<Customer> bystanders = IntStream.range(0, busiest.bystanders().count())
                .mapToObj(any -> open(workload.anyOrder(), busiest, Role.BYSTANDER))
                .toList();
        background.await(customers.stream()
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
            pacer.countBeatsUntil(counter.patience()::isExhausted);
        }
        List<Trace> traces = pace instanceof Pace.Marching marching ? marching.traces() : List.of();
        faults.lastCallIn(pacer.march(
                targets,
                traces,
                (planned, delay) -> start(delay, () -> faults.play(requireNonNull(targets.get(planned))))));
        bystanders.forEach(
                bystander -> start(workload.pauseIn(busiest().bystanders()), () -> bystander.runFlow(1, () -> {})));
    }

    /** Faults are over when none is in force, and none is left that the system will still walk into. */
    private void awaitEndOf(ArmedFaults faults, Settling settling) {
        SystemFile.Timers timers = deployment.system().timers();
        boolean ended = background.until(Settling.POLL, timers.settles().multipliedBy(100), () -> {
            if (faults.isBusy()) {
                return false;
            }
            // A slow answer is not a step yet, so waiting on one is not standing still.
            Duration patience =
                    clientsAreDone() ? timers.quietTime() : timers.quietTime().plus(timers.retryBudget());
            boolean stalled = deployment.recorder().nowMs() - faults.lastActivityMs() > patience.toMillis()
                    && !settling.isMoving();
            return (!faults.anyPending() || stalled || (clientsAreDone() && isSettledBetweenFaults(settling)))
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

    private boolean clientsAreDone() {
        return flows.stream().allMatch(CompletableFuture::isDone);
    }

    private void start(Duration delay, Runnable flow) {
        flows.add(background.run(() -> {
            background.letPass(delay);
            flow.run();
        }));
    }

    private Customer open(Workload.Order order, Case planned, Role role) {
        Standing expected = deployment.system().flow(order.flow()).expected();
        deployment
                .tracker()
                .open(new KeyOpened(
                        deployment.recorder().nowMs(),
                        order.key(),
                        planned.name(),
                        order.flow(),
                        order.amount(),
                        expected,
                        role));
        Customer customer = new Customer(order, planned.permanent(), counter);
        caseOfKey.put(order.key(), planned);
        customers.add(customer);
        return customer;
    }

    @Override
    public Key sendAnother(Customer like) {
        Customer later =
                open(workload.order(like.order().flow()), requireNonNull(caseOfKey.get(like.key())), Role.BYSTANDER);
        start(Duration.ZERO, () -> {
            later.setUp();
            later.runFlow(1, () -> {});
        });
        return later.key();
    }

    @Override
    public void sendTwin(Customer of) {
        Customer twin = open(workload.twinOf(of.order()), requireNonNull(caseOfKey.get(of.key())), Role.TWIN);
        twin.shareSetUpOf(of);
        start(Duration.ZERO, () -> twin.runFlow(1, () -> {}));
    }

    @Override
    public Deployment deployment() {
        return deployment;
    }

    @Override
    public Sender sender() {
        return counter.sender();
    }
}
