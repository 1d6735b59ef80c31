package dev.chargeonce.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.client.Customer;
import dev.chargeonce.client.Patience;
import dev.chargeonce.client.Sender;
import dev.chargeonce.deploy.Background;
import dev.chargeonce.deploy.Deployment;
import dev.chargeonce.deploy.RunFailure;
import dev.chargeonce.fault.Action;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Event.KeyOpened.Role;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Standing;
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
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;

/** Runs some cases at once, each on a key of its own: set up, arm, send, heal, settle. */
final class Round implements Scene {
    private static final long LONGEST_STAGGER_MS = 1_000;

    record Result(RoundEnded.Rest rest, Set<Case> fired, List<Trace> traces, List<Customer> customers) {}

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

    Result run(List<Case> cases) {
        List<Customer> bystanders = setUp(cases);
        Settling settling = new Settling(deployment, counter.auditor(), customers);
        try (ArmedFaults faults = new ArmedFaults(this, targets)) {
            faults.begin();
            send(faults, bystanders);
            awaitEndOf(faults, settling);
            faults.heal();
            long healedMs = deployment.recorder().nowMs();
            RoundEnded.Rest rest = settling.await(
                    () -> Math.max(healedMs, counter.patience().lastNewRequestMs()),
                    () -> clientsAreDone() && !faults.isBusy());
            Set<Case> fired = cases.stream()
                    .filter(planned -> faults.allFiredAt(
                            requireNonNull(targets.get(planned)).key()))
                    .collect(toSet());
            List<Trace> traces = targets.values().stream()
                    .map(target -> new Trace(
                            target.order().flow(), deployment.tracker().traceOf(target.key())))
                    .toList();
            return new Result(rest, fired, traces, customers);
        } finally {
            counter.patience().exhaust();
        }
    }

    private List<Customer> setUp(List<Case> cases) {
        cases.forEach(planned -> targets.put(planned, open(workload.order(planned.flow()), planned, Role.TARGET)));
        Case busiest = Collections.max(cases, Comparator.comparingInt(Case::bystanders));
        List<Customer> bystanders = IntStream.range(0, busiest.bystanders())
                .mapToObj(any -> open(workload.anyOrder(), busiest, Role.BYSTANDER))
                .toList();
        background.await(customers.stream()
                .map(customer -> background.run(customer::setUp))
                .toList());
        return bystanders;
    }

    /** Keys that are to share a kill set off so as to reach their steps together, those with furthest to go first. */
    private void send(ArmedFaults faults, List<Customer> bystanders) {
        long longestLeadMs =
                targets.keySet().stream().mapToLong(Case::leadMs).max().orElse(0);
        targets.forEach((planned, target) -> {
            long delayMs = planned.reach() == Action.Reach.PROCESS
                    ? Math.min(longestLeadMs - planned.leadMs(), LONGEST_STAGGER_MS)
                    : 0;
            start(Duration.ofMillis(delayMs), () -> faults.play(target));
        });
        bystanders.forEach(bystander -> start(workload.pause(), () -> bystander.runFlow(1, () -> {})));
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
