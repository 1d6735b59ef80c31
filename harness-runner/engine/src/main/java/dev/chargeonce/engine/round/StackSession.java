package dev.chargeonce.engine.round;

import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.commit.KnownDatabases;
import dev.chargeonce.engine.client.Auditor;
import dev.chargeonce.engine.client.Customer;
import dev.chargeonce.engine.client.Sender;
import dev.chargeonce.engine.observe.Observers;
import dev.chargeonce.engine.observe.TraceableIds;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.KnownSecrets;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Workload;
import dev.chargeonce.system.Instruction;
import dev.chargeonce.system.SystemFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** One stack, and all the rounds that have been played on it. */
public final class StackSession implements AutoCloseable {
    private final RunningStack stack;
    private final Workload workload;
    private final Observers observers;
    private final Sender sender;
    private final Auditor auditor;
    private final List<Customer> customers = new ArrayList<>();
    private final Map<String, Object> shared = new HashMap<>();

    private List<Customer> leftStuck = List.of();
    private boolean stuck;
    private boolean brokenForAll;
    private boolean isFinished;

    StackSession(RunningStack stack, Workload workload, KnownDatabases known) {
        this.stack = stack;
        this.workload = workload;
        this.observers = Observers.of(stack.servers(), stack.system().messaging(), known, stack.recorder());
        this.sender = new Sender(
                stack.testbed(),
                stack.servers(),
                observers.queries(),
                stack.timers().settles());
        this.auditor = new Auditor(stack, sender, observers.queries());
    }

    /** Does what must come between the services' start and the first order. */
    void prepare() {

        sender.perform(stack.system().surroundings().setup(), shared);
        shared.forEach((name, value) -> KnownSecrets.learn(name, String.valueOf(value)));
        operate(stack.system().reconcile());
        observers.commits().beginOrders();
        TraceableIds.spreadCounters(
                stack.servers(),
                stack.system().messaging().outboxes(),
                stack.recorder().nextStepNumber());
        stack.fleet().requireNoWayAroundTheWire();
        stack.testbed().letTimeBeSkipped(true);
        if (stack.background().clock().skipsTime()) {
            stack.recorder().record(now -> new Event.ClockUsed(now, null));
        }
    }

    /** What the system's own set-up captured, for every key to use. */
    Map<String, Object> shared() {
        return shared;
    }

    void operate(List<Instruction> instructions) {
        sender.perform(instructions, new HashMap<>(shared));
    }

    /** Runs the job that production runs on a schedule. After a fault it may fail, and it will come round again. */
    void reconcile() {
        try {
            operate(stack.system().reconcile());
        } catch (RunFailure e) {
            if (!stack.restarts().faultsHaveBegun()) {
                throw e;
            }
        }
    }

    public RunningStack stack() {
        return stack;
    }

    public Observers observers() {
        return observers;
    }

    public Workload workload() {
        return workload;
    }

    Sender sender() {
        return sender;
    }

    Auditor auditor() {
        return auditor;
    }

    Round.Result play(List<Case> cases, Round.Pace pace) {

        isFinished = false;
        Round.Result result = new Round(this).run(cases, pace);
        customers.addAll(result.customers());
        cameTo(result.rest());
        leftStuck = stuck
                ? result.customers().stream()
                        .filter(customer -> !customer.isFinal())
                        .toList()
                : List.of();
        return result;
    }

    public void cameTo(RoundEnded.Rest rest) {
        stuck = rest != RoundEnded.Rest.SETTLED;
    }

    /**
     * After a round that left only its own orders stuck: goes on with this stack if an order of each flow still ends as
     * it should. Those orders are not judged, and the stuck ones stay as they were seen.
     */
    void recoverIfHealthy(List<Case> healthChecks) {
        RoundClients clients = new RoundClients(this);
        Settling settling = new Settling(this, clients.customers());
        SystemFile.Timers timers = stack.timers();
        long waitUntilMs = stack.nowMs() + timers.quietTime().toMillis();
        try {
            for (Case planned : healthChecks) {
                Customer customer = clients.open(workload.order(planned.flow()), planned, KeyOpened.Role.BYSTANDER);
                clients.start(Duration.ZERO, () -> {
                    if (customer.trySetUp()) {
                        customer.runFlow(1, () -> {});
                    }
                });
            }
            BooleanSupplier settled = () -> clients.areDone() && settling.isSettled();
            stack.background()
                    .until(
                            Settling.POLL,
                            timers.settles(),
                            () -> settled.getAsBoolean() || (stack.nowMs() > waitUntilMs && !settling.isMoving()));
            if (settled.getAsBoolean() && clients.customers().stream().allMatch(Customer::hasEndedAsExpected)) {
                customers.removeAll(leftStuck);
                stuck = false;
            }
        } finally {
            clients.retryDeadline().expire();
        }
    }

    void forgetCustomers() {
        customers.clear();
    }

    /** After a round that did not settle, what is stuck would be blamed on every later one. */
    public boolean needsRestart() {
        return stuck || brokenForAll;
    }

    void requireRestart() {
        brokenForAll = true;
    }

    /** Lets every timer run out, then looks at every key again, so that a late duplicate is caught. */
    void finish() {
        if (stuck) {
            // It has already waited out the whole bound.
            customers.forEach(Customer::observe);
            return;
        }
        if (!isFinished) {
            lookAgain(customers);
            stack.fleet().requireNoWayAroundTheWire();
            isFinished = !customers.isEmpty();
        }
    }

    /** Leaves the system alone for a day, and looks at every key again, so that a nightly job or an expiry shows. */
    public void watchADay() {
        stack.testbed().letTimeBeSkipped(true);
        if (stuck || !stack.background().clock().skipsTime()) {
            return;
        }
        Duration watched = stack.watch(RunningStack.DAY_AND_AN_HOUR, () -> false);
        stack.recorder().record(now -> new Event.Watched(now, watched.toMillis()));
        lookAgain(customers, stack.nowMs());
    }

    public void lookAgain(Collection<Customer> which) {
        lookAgain(which, 0);
    }

    private void lookAgain(Collection<Customer> which, long quietFromMs) {
        operate(stack.system().reconcile());
        if (!stack.awaitQuiet(quietFromMs)) {
            stack.recorder().trouble("the system never went quiet: a step of some key goes on repeating");
        }
        long quietMs = stack.nowMs();
        cameTo(new Settling(this, which).await(() -> quietMs, () -> true));
    }

    @Override
    public void close() {
        stack.close();
    }
}
