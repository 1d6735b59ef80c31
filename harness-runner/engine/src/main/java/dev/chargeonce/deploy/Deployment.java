package dev.chargeonce.deploy;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.gateway.Gateway;
import dev.chargeonce.gateway.GatewaySettings;
import dev.chargeonce.history.Event.Killed;
import dev.chargeonce.links.Link;
import dev.chargeonce.links.LinkFaults;
import dev.chargeonce.links.Links;
import dev.chargeonce.links.Upstream;
import dev.chargeonce.observe.Broker;
import dev.chargeonce.observe.Databases;
import dev.chargeonce.observe.OutboxLog;
import dev.chargeonce.stack.BrokerSpec;
import dev.chargeonce.stack.Node;
import dev.chargeonce.stack.PostgresSpec;
import dev.chargeonce.stack.Stack;
import dev.chargeonce.stack.StackSettings;
import dev.chargeonce.steps.Tracker;
import dev.chargeonce.store.Recorder;
import dev.chargeonce.system.Address;
import dev.chargeonce.system.Service;
import dev.chargeonce.system.SystemFile;
import dev.chargeonce.wire.kafka.Cluster;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One system, started once and shared by many rounds. */
public final class Deployment implements AutoCloseable {
    private static final Duration QUIET_POLL = Duration.ofMillis(25);

    private final SystemFile system;
    private final Recorder recorder;
    private final Background background = new Background();
    private final Deque<AutoCloseable> toClose = new ConcurrentLinkedDeque<>();
    private final List<Instance> instances = new CopyOnWriteArrayList<>();
    private final Map<Instance, Link> webhookLinks = new ConcurrentHashMap<>();
    private final Map<String, Integer> instancesMade = new HashMap<>();
    private final AtomicInteger turn = new AtomicInteger();
    private final Node postgres;
    private final Node brokerNode;
    private final Wiring wiring;
    private final Databases databases;
    private final OutboxLog outboxLog;
    private final CompletableFuture<Optional<Broker>> broker;

    /** Starts everything at once, and returns when all is ready. A failure leaves nothing running. */
    public Deployment(SystemFile system, Environment environment, long seed, Path logs, Recorder recorder) {
        this.system = system;
        this.recorder = recorder;
        try {
            Tracker tracker = new Tracker(recorder, system.shape().outboxTables());
            Stack stack =
                    closeLater(environment.runtime().open(new StackSettings(logs, node -> exitedUnasked(node, logs))));
            postgres = stack.postgres(new PostgresSpec(system.images().postgres()));
            brokerNode = stack.broker(new BrokerSpec(system.images().kafka()));
            databases = closeLater(new Databases(postgres::address));
            outboxLog = new OutboxLog(system.messaging().outboxes(), databases, recorder);
            CompletableFuture<Void> brokerUp = background.run(system.usesBroker() ? brokerNode::start : () -> {});
            CompletableFuture<Void> postgresUp = background.run(this::startPostgres);
            Links links = closeLater(environment.openLinks(stack, seed));
            var servers = new Wiring.Servers(reach(postgres, postgresUp), reach(brokerNode, brokerUp), startGateway());
            wiring = new Wiring(stack, links, tracker, new Cluster(), servers);
            system.services()
                    .forEach(service -> IntStream.range(0, service.instances()).forEach(any -> addInstance(service)));
            // A service that finds no database gives up, while Kafka's clients wait for their broker.
            background.await(List.of(postgresUp));
            List<CompletableFuture<?>> starting = new ArrayList<>(instances.stream()
                    .map(instance -> background.run(instance.node()::start))
                    .toList());
            broker = brokerUp.thenCompose(
                    up -> background.call(() -> system.usesBroker() ? Optional.of(observeBroker()) : Optional.empty()));
            starting.add(broker);
            system.gateway().ifPresent(any -> starting.add(servers.gateway()));
            background.await(starting);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private void startPostgres() {
        postgres.start();
        system.databases().forEach(databases::create);
        outboxLog.begin();
    }

    private CompletableFuture<Gateway> startGateway() {
        return system.gateway()
                .map(use -> background.call(() -> {
                    Address webhook = use.webhook();
                    Supplier<URI> url = webhook == null ? null : () -> webhookUrl(webhook);
                    return closeLater(Gateway.start(
                            new GatewaySettings(use.dialect(), url, use.webhookSecret()),
                            new LedgerRecorder(recorder)));
                }))
                .orElseGet(() -> CompletableFuture.failedFuture(new RunFailure("the system has no gateway")));
    }

    private Broker observeBroker() {
        return closeLater(new Broker(
                Wiring.hostAndPort(wiring.observerLink().address()), system.messaging(), wiring.cluster(), recorder));
    }

    private static Upstream reach(Node node, CompletableFuture<Void> firstStart) {
        return () -> firstStart.thenApply(up -> node.address());
    }

    private URI webhookUrl(Address webhook) {
        return Wiring.url(requireNonNull(webhookLinks.get(anyInstanceOf(webhook.service())))
                        .address())
                .resolve(webhook.path());
    }

    private void exitedUnasked(Node node, Path logs) {
        background.fail(new RunFailure(node.name() + " exited unasked; see " + logs.resolve(node.name() + ".log")));
    }

    /** Makes one more instance of a service, not yet started. */
    public synchronized Instance addInstance(Service service) {
        Instance instance = wiring.instance(service, instancesMade.merge(service.name(), 1, Integer::sum));
        if (system.gateway()
                .map(SystemFile.GatewayUse::webhook)
                .filter(webhook -> webhook.service().equals(service.name()))
                .isPresent()) {
            webhookLinks.put(instance, wiring.webhookLink(instance));
        }
        instances.add(instance);
        return instance;
    }

    /** Scales down again. It is no fault, so it does not count as a kill. */
    public void retire(Instance extra) {
        // A duplicate that waits on one of its timers must have its chance.
        awaitQuiet();
        instances.remove(extra);
        extra.node().kill();
        evict(extra);
    }

    public List<Instance> instancesOf(String service) {
        return instances.stream()
                .filter(instance -> instance.service().name().equals(service))
                .toList();
    }

    public Instance instance(String name) {
        return instances.stream()
                .filter(instance -> instance.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** The running instances take turns, as behind a load balancer. */
    private Instance anyInstanceOf(String service) {
        List<Instance> all = instancesOf(service);
        List<Instance> running =
                all.stream().filter(instance -> instance.node().running()).toList();
        return running.isEmpty() ? all.get(0) : running.get(Math.floorMod(turn.getAndIncrement(), running.size()));
    }

    public URI urlOf(String service) {
        return service.equals(Address.GATEWAY)
                ? Wiring.url(gateway().address())
                : anyInstanceOf(service).url();
    }

    public void kill(Node node) {
        node.kill();
        recorder.record(now -> new Killed(now, node.name()));
    }

    /** A killed consumer sends no goodbye, so the broker would hold its partitions for 45 s. */
    public void evict(Instance dead) {
        broker().ifPresent(observer -> observer.evict(dead.members(), brokerNode.address()));
    }

    /** Waits until no key has had a step for longer than any timer of the system, and says whether that came about. */
    public boolean awaitQuiet() {
        Duration quiet = system.timers().quietTime();
        return background.until(
                QUIET_POLL,
                system.timers().settles().plus(quiet),
                () -> recorder.nowMs() - tracker().activity().lastStepMs() > quiet.toMillis());
    }

    public Map<String, Long> residentBytes() {
        Map<String, Long> bytes = new TreeMap<>();
        instances.forEach(
                instance -> instance.node().residentBytes().ifPresent(size -> bytes.put(instance.name(), size)));
        return bytes;
    }

    /** Where everything can be reached from this machine. */
    public Map<String, String> addresses() {
        Map<String, String> addresses = new LinkedHashMap<>();
        instances.forEach(
                instance -> addresses.put(instance.name(), instance.url().toString()));
        system.gateway()
                .ifPresent(
                        any -> addresses.put("gateway", urlOf(Address.GATEWAY).toString()));
        system.databases()
                .forEach(database -> addresses.put(
                        "database " + database,
                        "postgresql://" + PostgresSpec.USER + ":" + PostgresSpec.PASSWORD + "@"
                                + Wiring.hostAndPort(postgres.address()) + "/" + database));
        broker().ifPresent(observer -> addresses.put("kafka", observer.bootstrap()));
        addresses.put("toxiproxy", wiring.links().controlUrl().toString());
        return addresses;
    }

    public SystemFile system() {
        return system;
    }

    public Recorder recorder() {
        return recorder;
    }

    public Tracker tracker() {
        return wiring.tracker();
    }

    public Background background() {
        return background;
    }

    public LinkFaults linkFaults() {
        return wiring.links().faults();
    }

    public Node postgresNode() {
        return postgres;
    }

    public Node brokerNode() {
        return brokerNode;
    }

    public Databases databases() {
        return databases;
    }

    public OutboxLog outboxLog() {
        return outboxLog;
    }

    public Optional<Broker> broker() {
        return broker.join();
    }

    public Gateway gateway() {
        return wiring.servers().gateway().join();
    }

    private <T extends AutoCloseable> T closeLater(T part) {
        toClose.push(part);
        return part;
    }

    @Override
    public void close() {
        background.close();
        for (AutoCloseable part = toClose.poll(); part != null; part = toClose.poll()) {
            try {
                part.close();
            } catch (Exception e) {
                recorder.trouble("the stack did not shut down cleanly: " + e);
            }
        }
    }
}
