package dev.chargeonce.engine.round;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.engine.client.Customer;
import dev.chargeonce.engine.client.RetryDeadline;
import dev.chargeonce.engine.inject.RoundActions;
import dev.chargeonce.engine.observe.PublishedRecords;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Event.KeyOpened.Role;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.Key;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Workload;
import dev.chargeonce.system.Flow;
import dev.chargeonce.system.Instruction;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;

/** The customers of one round or one interval of a soak, and the threads that run their flows. */
public final class RoundClients implements RoundActions {
    private final StackSession session;
    private final RunningStack stack;
    private final Customer.Shared round;
    private final Map<Key, Case> caseOfKey = new ConcurrentHashMap<>();
    private final Queue<Customer> customers = new ConcurrentLinkedQueue<>();
    private final Set<CompletableFuture<Void>> flows = ConcurrentHashMap.newKeySet();

    public RoundClients(StackSession session) {
        this.session = session;
        this.stack = session.stack();
        this.round =
                new Customer.Shared(stack, session.sender(), session.auditor(), session.shared(), new RetryDeadline());
    }

    @Override
    public Collection<Customer> customers() {
        return customers;
    }

    public RetryDeadline retryDeadline() {
        return round.retryDeadline();
    }

    public Customer open(Workload.Order order, Case planned, Role role) {
        Flow flow = stack.system().flow(order.flow());
        stack.tracker()
                .open(new KeyOpened(
                        stack.nowMs(),
                        order.key(),
                        planned.name(),
                        order.flow(),
                        flow.price() == null ? order.amount() : new Amount(0),
                        flow.expected(),
                        role,
                        flow.currency()));
        Customer customer = new Customer(order, planned.permanent(), round);
        caseOfKey.put(order.key(), planned);
        customers.add(customer);
        return customer;
    }

    public void start(Duration delay, Runnable flow) {
        flows.add(stack.background().run(() -> {
            stack.background().letPass(delay);
            flow.run();
        }));
    }

    boolean areDone() {
        flows.removeIf(CompletableFuture::isDone);
        return flows.isEmpty();
    }

    /** Ends the round: waits until the system has settled, and records what its books then say. */
    public RoundEnded.Rest settle(Settling settling, BooleanSupplier faultsAreOver) {
        long healedMs = stack.nowMs();
        return settling.await(
                () -> Math.max(healedMs, retryDeadline().lastNewRequestMs()),
                () -> areDone() && faultsAreOver.getAsBoolean());
    }

    @Override
    public Key sendAnother(Customer like) {
        Customer later = open(
                session.workload().order(like.order().flow()),
                requireNonNull(caseOfKey.get(like.key())),
                Role.BYSTANDER);
        start(Duration.ZERO, () -> {
            // The held steps may have all of a service's connections. Their cases then get another round.
            if (later.trySetUp()) {
                later.runFlow(1, () -> {});
            }
        });
        return later.key();
    }

    @Override
    public void sendTwin(Customer of) {
        Customer twin = open(session.workload().twinOf(of.order()), requireNonNull(caseOfKey.get(of.key())), Role.TWIN);
        twin.shareSetUpOf(of);
        start(Duration.ZERO, () -> twin.runFlow(1, () -> {}));
    }

    @Override
    public PublishedRecords published() {
        return session.observers().published();
    }

    @Override
    public RunningStack stack() {
        return stack;
    }

    @Override
    public void operate(List<Instruction> instructions) {
        session.operate(instructions);
    }
}
