package dev.chargeonce.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.bus.Bus;
import dev.chargeonce.api.commit.KnownDatabases;
import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.stack.Instance;
import dev.chargeonce.api.stack.Node;
import dev.chargeonce.api.stack.PaymentGateway;
import dev.chargeonce.api.stack.Server;
import dev.chargeonce.api.stack.Testbed;
import dev.chargeonce.api.stack.TestbedListener;
import dev.chargeonce.api.step.Message;
import dev.chargeonce.api.store.Store;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Frame;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.system.SystemFile;
import dev.chargeonce.testkit.fake.CrashingStore;
import dev.chargeonce.testkit.fake.FakeBus;
import dev.chargeonce.testkit.fake.FakeKeyValueStore;
import dev.chargeonce.testkit.fake.FakeStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One instance of {@link FakeShop}, with its servers and its gateway, in memory. */
final class FakeTestbed implements Testbed {
    final Clock clock;
    final FakeStore database = new FakeStore("fakedb");
    final FakeKeyValueStore cache = new FakeKeyValueStore("fakekv");
    final FakeBus bus;
    final TestbedListener listener;
    final KnownDatabases known;
    /** Each skew that the shop's clock was given, by when. With no probe it takes none. */
    final Map<Long, Duration> skews = new LinkedHashMap<>();

    boolean hasProbe = true;
    private final List<Server> servers;
    private final FakeShop shop;
    private final Map<String, FakeLink> links = new LinkedHashMap<>();
    private final Map<String, String> chargesByKey = new HashMap<>();
    private final List<Instance> instances = new ArrayList<>();

    FakeTestbed(
            SystemFile system,
            Set<FakeShop.Quirk> quirks,
            Clock clock,
            TestbedListener listener,
            KnownDatabases known) {
        this.clock = clock;
        this.listener = listener;
        this.known = known;
        this.bus = new FakeBus(clock::nowMs);
        this.shop = new FakeShop(this, quirks);
        this.servers = system.servers().stream().map(this::server).toList();
        system.servers().forEach(server -> link(server.name(), server));
        List.of("gateway", "http").forEach(peer -> link(peer, null));
    }

    private void link(String peer, @Nullable ServerDefinition server) {
        links.put(peer, new FakeLink("shop", peer, clock, listener.watch("shop", "shop", server)));
    }

    private Server server(ServerDefinition definition) {
        Optional<CrashingStore> store = switch (definition.kind().role()) {
            case DATABASE -> Optional.of(database);
            case KEY_VALUE -> Optional.of(cache);
            case BROKER -> Optional.empty();
        };
        Node node = new FakeProcess(
                definition.name(),
                clock,
                life -> store.ifPresent(own -> {
                    own.start();
                    var unused = life.ended.thenRun(own::crash);
                }));
        return new InMemory(
                definition,
                node,
                store.map(Store.class::cast),
                Optional.<Bus>of(bus).filter(any -> store.isEmpty()));
    }

    private record InMemory(ServerDefinition definition, Node node, Optional<Store> store, Optional<Bus> bus)
            implements Server {
        @Override
        public void start() {
            node.start();
        }

        @Override
        public void restart() {
            node.start();
        }
    }

    FakeLink linkTo(String peer) {
        return links.get(peer);
    }

    /** The gateway's side of a charge: one for each idempotency key. */
    String charge(String idempotencyKey, long amount, Set<String> ids) {
        return move(Event.Money.Kind.CHARGE, idempotencyKey, amount, ids);
    }

    String refund(String idempotencyKey, long amount, Set<String> ids) {
        return move(Event.Money.Kind.REFUND, idempotencyKey, amount, ids);
    }

    private String move(Event.Money.Kind kind, String idempotencyKey, long amount, Set<String> ids) {
        return chargesByKey.computeIfAbsent(idempotencyKey, any -> {
            String id = "charge-" + clock.nowMs() + "-" + chargesByKey.size();
            listener.moneyMoved(now ->
                    new Event.Money(now, kind, id, null, new Amount(amount), idempotencyKey, ids, null, null, null));
            return id;
        });
    }

    @Override
    public List<Server> servers() {
        return servers;
    }

    @Override
    public List<Node> dependencies() {
        return List.of();
    }

    @Override
    public Instance addInstance(String service) {
        assertThat(instances).as("the fake shop has one instance").isEmpty();
        instances.add(new Instance("shop", service, shop.process(), List.copyOf(links.values())));
        return instances.get(0);
    }

    @Override
    public void removeInstance(Instance instance) {
        instances.remove(instance);
    }

    @Override
    public List<Instance> instances() {
        return List.copyOf(instances);
    }

    @Override
    public boolean skewWallClock(Instance instance, Duration skew) {
        if (hasProbe) {
            skews.put(clock.nowMs(), skew);
        }
        return hasProbe;
    }

    @Override
    public boolean hasProbe(Instance instance) {
        return hasProbe;
    }

    @Override
    public CompletableFuture<List<Frame>> callSite(String instance, int callerPort, Message message) {
        return CompletableFuture.completedFuture(
                message.kind() == StepKind.CALL
                        ? List.of(new Frame("till.TillKt", "charge", "Till.kt", 5))
                        : List.of());
    }

    /** Its gateway answers at once, so settling need not ask it. */
    @Override
    public Optional<PaymentGateway> gateway() {
        return Optional.empty();
    }

    @Override
    public Reply send(Request request) {
        String key =
                request.headers().getOrDefault("Idempotency-Key", request.path().replaceFirst("/?(.*)/refunds", "$1"));
        FakeProcess.Life life = shop.process().life();
        if (life.ended.isDone()) {
            return new Reply(0, "refused");
        }
        if (!request.path().endsWith("orders")) {
            return linkTo("http")
                    .send(
                            Message.request(StepKind.SERVE, "POST /refunds", Set.of(key), true),
                            clock.after(request.timeout()),
                            () -> request.path().endsWith("refunds")
                                    ? shop.refund(life, key, request.headers().get("Refund"), request.body())
                                    : "400")
                    .map(status -> new Reply(Integer.parseInt(status), ""))
                    .orElse(new Reply(0, "no answer"));
        }
        return linkTo("http")
                .send(
                        Message.request(StepKind.SERVE, "POST /orders", Set.of(key), true),
                        clock.after(request.timeout()),
                        () -> shop.takeOrder(
                                life, key, request.body(), request.headers().getOrDefault("Product", "any")))
                .map(body -> new Reply(body.isEmpty() ? 409 : 202, body))
                .orElse(new Reply(0, "no answer"));
    }

    @Override
    public Map<String, String> addresses() {
        return Map.of();
    }

    @Override
    public void close() {
        shop.process().kill();
    }
}
