package dev.chargeonce.deployment;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.bus.Bus;
import dev.chargeonce.api.commit.KnownDatabases;
import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.stack.Node;
import dev.chargeonce.api.stack.Server;
import dev.chargeonce.api.stack.TestbedListener;
import dev.chargeonce.api.store.Store;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.links.Link;
import dev.chargeonce.links.Links;
import dev.chargeonce.links.Upstream;
import dev.chargeonce.runtime.node.Ports;
import dev.chargeonce.runtime.stack.Stack;
import dev.chargeonce.system.Service;
import dev.chargeonce.technology.ServerAdapter;
import dev.chargeonce.technology.ServerSetup;
import dev.chargeonce.wire.Protocol;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A server of some technology. A connection to it waits until it has started for the first time. */
final class WiredServer implements Server, AutoCloseable {
    private static final String HARNESS = "harness";

    private final ServerDefinition definition;
    private final ServerAdapter adapter;
    private final Clock clock;
    private final CompletableFuture<Node> firstStart = new CompletableFuture<>();

    WiredServer(
            ServerDefinition definition,
            List<Service> services,
            Clock clock,
            Stack stack,
            Links links,
            KnownDatabases known,
            TestbedListener listener) {
        this.definition = definition;
        this.clock = clock;
        Map<String, String> logins = new HashMap<>();
        services.stream()
                .filter(service -> service.servers().contains(definition.name()))
                .flatMap(service -> Stream.ofNullable(service.login()))
                .forEach(login -> logins.put(login.user(), login.password()));
        this.adapter = Technologies.named(definition.kind().name())
                .open(new ServerSetup(
                        definition, stack, known, protocol -> privateLink(protocol, links, listener), logins));
    }

    private InetSocketAddress privateLink(Protocol protocol, Links links, TestbedListener listener) {
        CompletableFuture<InetSocketAddress> address = new CompletableFuture<>();
        var caller = new Protocol.Caller(HARNESS, listener.watch(HARNESS, "the harness", definition), address::join);
        Link link = links.openPrivate(
                HARNESS + "-" + name(), upstream(), (client, server) -> protocol.follow(client, server, caller));
        address.complete(link.address());
        return link.address();
    }

    /** Whether the service can know a password of this server, where it needs one. */
    boolean admits(Service service) {
        Map<String, String> values = adapter.placeholders(Ports.loopback(1), service.database());
        String password = values.get("password");
        if (role() != ServerRole.DATABASE || password == null) {
            return true;
        }
        return (service.login() != null && service.servers().contains(name()))
                || values.entrySet().stream()
                        .filter(value -> service.placeholders().contains(name() + "." + value.getKey()))
                        .anyMatch(value ->
                                value.getKey().equals("url") || value.getValue().contains(password));
    }

    Upstream upstream() {
        return () -> firstStart.thenApply(Node::address);
    }

    ServerAdapter adapter() {
        return adapter;
    }

    Map<String, String> urls() {
        Map<String, String> urls = new LinkedHashMap<>();
        definition.databases().forEach(database -> urls.put("database " + database, adapter.url(database)));
        return urls.isEmpty() ? Map.of(name(), adapter.url(null)) : urls;
    }

    @Override
    public ServerDefinition definition() {
        return definition;
    }

    @Override
    public Node node() {
        return adapter.node();
    }

    @Override
    public void start() {
        node().start();
        firstStart.complete(node());
        adapter.prepare();
        catchUp();
    }

    @Override
    public void restart() {
        node().start();
        adapter.reconnect();
        catchUp();
    }

    private void catchUp() {
        adapter.clock().ifPresent(follower -> follower.moveTo(clock.skipped()));
    }

    @Override
    public Optional<Store> store() {
        return adapter.store();
    }

    @Override
    public Optional<Bus> bus() {
        return adapter.bus();
    }

    @Override
    public void close() {
        adapter.close();
    }
}
