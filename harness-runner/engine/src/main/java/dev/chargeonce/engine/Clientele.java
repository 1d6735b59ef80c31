package dev.chargeonce.engine;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.client.Customer;
import dev.chargeonce.client.Patience;
import dev.chargeonce.deploy.Deployment;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Event.KeyOpened.Role;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.Key;
import dev.chargeonce.inject.Scene;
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
final class Clientele implements Scene {
    private final Stage stage;
    private final Deployment deployment;
    private final Customer.Counter counter;
    private final Map<Key, Case> caseOfKey = new ConcurrentHashMap<>();
    private final Queue<Customer> customers = new ConcurrentLinkedQueue<>();
    private final Set<CompletableFuture<Void>> flows = ConcurrentHashMap.newKeySet();

    Clientele(Stage stage) {
        this.stage = stage;
        this.deployment = stage.deployment();
        this.counter =
                new Customer.Counter(deployment, stage.sender(), stage.auditor(), stage.shared(), new Patience());
    }

    Collection<Customer> customers() {
        return customers;
    }

    Patience patience() {
        return counter.patience();
    }

    Customer open(Workload.Order order, Case planned, Role role) {
        Flow flow = deployment.system().flow(order.flow());
        deployment
                .tracker()
                .open(new KeyOpened(
                        deployment.recorder().nowMs(),
                        order.key(),
                        planned.name(),
                        order.flow(),
                        flow.price() == null ? order.amount() : new Amount(0),
                        flow.expected(),
                        role,
                        flow.currency()));
        Customer customer = new Customer(order, planned.permanent(), counter);
        caseOfKey.put(order.key(), planned);
        customers.add(customer);
        return customer;
    }

    void start(Duration delay, Runnable flow) {
        flows.add(deployment.background().run(() -> {
            deployment.background().letPass(delay);
            flow.run();
        }));
    }

    boolean areDone() {
        flows.removeIf(CompletableFuture::isDone);
        return flows.isEmpty();
    }

    /** Ends the round: waits until the system has settled, and records what its books then say. */
    RoundEnded.Rest settle(Settling settling, BooleanSupplier faultsAreOver) {
        long healedMs = deployment.recorder().nowMs();
        return settling.await(
                () -> Math.max(healedMs, patience().lastNewRequestMs()),
                () -> areDone() && faultsAreOver.getAsBoolean());
    }

    @Override
    public Key sendAnother(Customer like) {
        Customer later = open(
                stage.workload().order(like.order().flow()), requireNonNull(caseOfKey.get(like.key())), Role.BYSTANDER);
        start(Duration.ZERO, () -> {
            later.setUp();
            later.runFlow(1, () -> {});
        });
        return later.key();
    }

    @Override
    public void sendTwin(Customer of) {
        Customer twin = open(stage.workload().twinOf(of.order()), requireNonNull(caseOfKey.get(of.key())), Role.TWIN);
        twin.shareSetUpOf(of);
        start(Duration.ZERO, () -> twin.runFlow(1, () -> {}));
    }

    @Override
    public Deployment deployment() {
        return deployment;
    }

    @Override
    public void operate(List<Instruction> instructions) {
        stage.operate(instructions);
    }
}
