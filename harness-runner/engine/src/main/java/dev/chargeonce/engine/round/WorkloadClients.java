package dev.chargeonce.engine.round;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.engine.client.Customer;
import dev.chargeonce.engine.client.WorkloadCustomer;
import dev.chargeonce.engine.stack.Background;
import dev.chargeonce.history.Event.InWorkload;
import dev.chargeonce.history.Event.KeyOpened.Role;
import dev.chargeonce.history.Key;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Workload;
import dev.chargeonce.scenario.Operation;
import dev.chargeonce.scenario.Operation.SetUp;
import dev.chargeonce.system.FlowParts;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The customers of one case that is a workload, and the turns in which they act. */
final class WorkloadClients {
    private record Group(SetUp setUp, String firstFlow) {}

    private final StackSession session;
    private final RoundClients clients;
    private final Case planned;
    private final Map<String, WorkloadCustomer> byName = new HashMap<>();
    private final Map<Group, Customer> owners = new HashMap<>();
    private final Map<Customer, Customer> ownerOfGuest = new HashMap<>();
    private final String struck;

    WorkloadClients(StackSession session, RoundClients clients, Case planned) {
        this.session = session;
        this.clients = clients;
        this.planned = planned;
        List<Operation.Place> orders = planned.workload().orders();
        this.struck = orders.stream()
                .filter(order -> order.flow().equals(planned.flow()))
                .findFirst()
                .orElseThrow()
                .order();
        Map<String, FlowParts> parts = session.stack().system().flowParts();
        orders.forEach(order -> open(order, requireNonNull(parts.get(order.flow()))));
    }

    private void open(Operation.Place place, FlowParts parts) {
        Optional<Group> group = (place.setUp() == SetUp.SCARCE ? parts.scarceSetUp() : parts.sharedSetUp())
                .filter(any -> place.setUp() != SetUp.OWN)
                .map(flow -> new Group(place.setUp(), flow));
        Optional<Customer> owner = group.map(owners::get);
        Workload orders = session.workload();
        Customer customer = clients.open(
                owner.map(other -> orders.twinOf(other.order()).in(place.flow()))
                        .orElseGet(() -> orders.order(place.flow())),
                planned,
                place.order().equals(struck) ? Role.TARGET : Role.BYSTANDER);
        group.ifPresent(own -> owners.putIfAbsent(own, customer));
        owner.ifPresent(other -> ownerOfGuest.put(customer, other));
        byName.put(place.order(), new WorkloadCustomer(customer, parts, place.setUp()));
        Key scarceSetUpOf =
                place.setUp() == SetUp.SCARCE ? owner.orElse(customer).key() : null;
        session.stack()
                .recorder()
                .record(now -> new InWorkload(
                        now, customer.key(), place.order(), group.isPresent(), scarceSetUpOf, parts.isAsWritten()));
    }

    /** The order that the case's faults strike. */
    Customer target() {
        return named(struck).customer();
    }

    boolean usesSetUpOfAnother(Customer customer) {
        return ownerOfGuest.containsKey(customer);
    }

    /** Once the owners have made them. */
    void shareSetUps() {
        ownerOfGuest.forEach(Customer::shareSetUpOf);
    }

    /** @param playTarget runs the target's flow under its faults, some of which wait until the order is final */
    void play(Consumer<Customer> playTarget) {
        Background background = session.stack().background();
        for (List<Operation> turn : planned.workload().turns()) {
            if (clients.retryDeadline().hasExpired()) {
                return;
            }
            background.await(turn.stream()
                    .map(operation -> background.run(prepare(operation, playTarget)))
                    .toList());
        }
    }

    private Runnable prepare(Operation operation, Consumer<Customer> playTarget) {
        WorkloadCustomer own = named(operation.order());
        if (operation instanceof Operation.Act act) {
            return own.prepare(act);
        }
        if (!operation.order().equals(struck)) {
            return () -> own.customer().runFlow(1, () -> {});
        }
        return () -> {
            clients.start(Duration.ZERO, () -> playTarget.accept(own.customer()));
            var unused = own.awaitPlaced();
        };
    }

    private WorkloadCustomer named(String order) {
        return requireNonNull(byName.get(order));
    }
}
