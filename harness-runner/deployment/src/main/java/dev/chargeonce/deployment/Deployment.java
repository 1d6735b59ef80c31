package dev.chargeonce.deployment;

import com.github.tomakehurst.wiremock.http.Request;
import dev.chargeonce.api.Clock;
import dev.chargeonce.api.commit.KnownDatabases;
import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.stack.Instance;
import dev.chargeonce.api.stack.Node;
import dev.chargeonce.api.stack.PaymentGateway;
import dev.chargeonce.api.stack.Server;
import dev.chargeonce.api.stack.Testbed;
import dev.chargeonce.api.stack.TestbedListener;
import dev.chargeonce.api.step.Message;
import dev.chargeonce.history.Frame;
import dev.chargeonce.history.Labels;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.http.HttpSender;
import dev.chargeonce.links.Links;
import dev.chargeonce.runtime.node.Logs;
import dev.chargeonce.runtime.node.StackSettings;
import dev.chargeonce.runtime.probe.NodeProbe;
import dev.chargeonce.runtime.probe.Probes;
import dev.chargeonce.runtime.stack.Stack;
import dev.chargeonce.system.SystemFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;

/** A system in a real runtime, with each of its connections on the wire. */
final class Deployment implements Testbed {
    private final TestbedListener listener;
    private final Deque<AutoCloseable> toClose = new ConcurrentLinkedDeque<>();
    private final LoadBalancer balancer = new LoadBalancer();
    private final CompletableFuture<HttpSender> sender = CompletableFuture.supplyAsync(HttpSender::new);
    private final SystemFile system;
    private final Clock clock;
    private final Links links;
    private final List<WiredServer> servers = new ArrayList<>();
    private final Optional<WiredGateway> gateway;
    private final Neighbours neighbours;
    private final Wiring wiring;
    private final Probes probes;
    private final Timekeeping timekeeping;

    Deployment(
            SystemFile system,
            Environment environment,
            FixedAddresses fixed,
            Clock clock,
            long seed,
            Path logs,
            TestbedListener listener,
            KnownDatabases known) {
        this.system = system;
        this.clock = clock;
        this.listener = listener;
        try {
            Stack stack = closeLater(environment
                    .runtime()
                    .open(new StackSettings(
                            logs,
                            node -> listener.exitedUnasked(node, Logs.ending(logs.resolve(node.name() + ".log"))))));
            gateway = system.gateway()
                    .map(use -> closeLater(
                            new WiredGateway(use, system.timers().longestTimer(), clock, balancer, listener)));
            links = closeLater(WiredLink.orFailTheRun(() -> environment.openLinks(stack, seed)));
            for (ServerDefinition server : system.servers()) {
                servers.add(
                        closeLater(new WiredServer(server, system.services(), clock, stack, links, known, listener)));
            }
            probes = stack.probes();
            timekeeping = closeLater(new Timekeeping(clock, stack, servers, links.clock(), listener));
            neighbours = closeLater(new Neighbours());
            neighbours.open(system, stack, balancer, listener);
            wiring = new Wiring(
                    system,
                    stack,
                    links,
                    fixed,
                    closeLater(new SocketWatch(listener, probes.address())),
                    listener,
                    servers,
                    gateway,
                    neighbours.byName());
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public List<Server> servers() {
        return List.copyOf(servers);
    }

    @Override
    public List<Node> dependencies() {
        return neighbours.dependencies();
    }

    @Override
    public synchronized Instance addInstance(String service) {
        LoadBalancer.Member member =
                WiredLink.orFailTheRun(() -> wiring.instance(system.service(service), balancer.nextNumberOf(service)));
        balancer.add(member);
        return member.instance();
    }

    @Override
    public void removeInstance(Instance instance) {
        balancer.remove(instance);
    }

    @Override
    public List<Instance> instances() {
        return balancer.instances();
    }

    @Override
    public void lookAtSockets() {
        wiring.sockets().look();
    }

    @Override
    public boolean skewWallClock(Instance instance, Duration skew) {
        NodeProbe probe = probes.of(instance.name());
        probe.skewWallClock(skew);
        sender.join().useNewConnections();
        return probe.hasConnected();
    }

    @Override
    public boolean hasProbe(Instance instance) {
        return probes.of(instance.name()).hasConnected();
    }

    @Override
    public void recordCallSites(boolean on) {
        instances().forEach(instance -> probes.of(instance.name()).recordCallSites(on));
    }

    @Override
    public CompletableFuture<List<Frame>> callSite(String instance, int callerPort, Message message) {
        String kind = Labels.of(message.kind());
        return probes.of(instance)
                .callSite(callerPort, message.kind() == StepKind.PRODUCE ? kind + ":" + message.subject() : kind)
                .thenApply(frames -> frames.stream()
                        .flatMap(frame -> Frame.parse(frame).stream())
                        .toList());
    }

    @Override
    public void letTimeBeSkipped(boolean allowed) {
        timekeeping.allowSkipping(allowed);
    }

    @Override
    public Optional<PaymentGateway> gateway() {
        return gateway.map(WiredGateway::awaitStart);
    }

    @Override
    public Reply send(Request request) {
        return sender.join()
                .send(
                        request.service().equals(GATEWAY)
                                ? gateway.orElseThrow().address()
                                : balancer.next(request.service()).entrance(),
                        request,
                        clock);
    }

    @Override
    public Map<String, String> addresses() {
        Map<String, String> addresses = new LinkedHashMap<>();
        balancer.members().forEach(member -> addresses.put(member.instance().name(), Wiring.url(member.entrance())));
        gateway.ifPresent(present -> addresses.put(GATEWAY, Wiring.url(present.address())));
        for (WiredServer server : servers) {
            server.urls()
                    .forEach((name, url) ->
                            addresses.put(addresses.containsKey(name) ? name + " on " + server.name() : name, url));
        }
        addresses.put("toxiproxy", links.controlUrl().toString());
        return addresses;
    }

    private <T extends AutoCloseable> T closeLater(T part) {
        toClose.push(part);
        return part;
    }

    @Override
    public void close() {
        for (AutoCloseable part = toClose.poll(); part != null; part = toClose.poll()) {
            try {
                part.close();
            } catch (Exception e) {
                listener.trouble("the stack did not shut down cleanly: " + e);
            }
        }
    }
}
