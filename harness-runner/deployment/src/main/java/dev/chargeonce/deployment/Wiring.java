package dev.chargeonce.deployment;

import dev.chargeonce.api.stack.Instance;
import dev.chargeonce.api.stack.NetworkLink;
import dev.chargeonce.api.stack.Node;
import dev.chargeonce.api.stack.TestbedListener;
import dev.chargeonce.api.step.Interceptor;
import dev.chargeonce.fault.Peer;
import dev.chargeonce.http.HttpProtocol;
import dev.chargeonce.http.Routes;
import dev.chargeonce.http.ServiceRoutes;
import dev.chargeonce.links.Link;
import dev.chargeonce.links.Links;
import dev.chargeonce.links.Relay;
import dev.chargeonce.links.Upstream;
import dev.chargeonce.runtime.stack.Stack;
import dev.chargeonce.system.Address;
import dev.chargeonce.system.Service;
import dev.chargeonce.system.SystemFile;
import dev.chargeonce.wire.Protocol;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Makes instances whose every address is a link of the wire. A service is never told where a server really is.
 *
 * @param neighbours the services, dependencies and stubs, by name
 */
record Wiring(
        SystemFile system,
        Stack stack,
        Links links,
        FixedAddresses fixed,
        SocketWatch sockets,
        TestbedListener listener,
        List<WiredServer> servers,
        Optional<WiredGateway> gateway,
        Map<String, Upstream> neighbours) {

    private static final String WEBHOOK = "webhook";

    LoadBalancer.Member instance(Service service, int number) {
        String name = number == 1 ? service.name() : service.name() + "-" + number;
        boolean onlyFixedGateway =
                gateway.isPresent() && system.services().stream().noneMatch(Service::usesGateway);
        NetworkReports reports = new NetworkReports(service, name, onlyFixedGateway, listener);
        InstanceLinks calls = new InstanceLinks(stack, links, fixed, reports);
        Map<String, String> values =
                new HashMap<>(Map.of("instance", String.valueOf(number), "host", stack.serviceBindHost()));
        servers.forEach(server -> toServer(server, reports, calls, values));
        Interceptor ofHttp = listener.watch(service.name(), name, null);
        gateway.flatMap(present -> calls.open(
                        Address.GATEWAY,
                        Peer.GATEWAY.name(),
                        service.usesGateway() || onlyFixedGateway,
                        present.upstream(),
                        link -> reading(present.protocol(), new Protocol.Caller(name, ofHttp, link))))
                .ifPresent(address -> values.putAll(addressValues(Address.GATEWAY, address)));
        neighbours.forEach((neighbour, upstream) -> calls.open(
                        neighbour, "", service.uses(neighbour), upstream, any -> Relay.PLAIN)
                .ifPresent(address -> values.putAll(addressValues(neighbour, address))));

        Node node = stack.service(service.spec(name, values).within(calls.rules()));
        NetworkLink entrance = toInstance(node, Peer.HTTP.name(), ServiceRoutes.BY_PATH, ofHttp);
        InetSocketAddress ofWebhooks = gateway.filter(present -> present.sendsWebhooksTo(service.name()))
                .map(present -> toInstance(node, WEBHOOK, present.webhookRoutes(), ofHttp)
                        .address())
                .orElse(null);
        Instance instance = calls.instance(node, entrance);
        sockets.add(instance, reports);
        return new LoadBalancer.Member(instance, entrance.address(), ofWebhooks);
    }

    private void toServer(WiredServer server, NetworkReports reports, InstanceLinks calls, Map<String, String> values) {
        Service service = reports.service();
        Upstream upstream = server.admits(service)
                ? server.upstream()
                : () -> {
                    reports.cannotLogIn(server.name());
                    return new CompletableFuture<>();
                };
        Function<Supplier<InetSocketAddress>, Relay> relay = link -> reading(
                server.adapter().protocol(),
                new Protocol.Caller(
                        reports.instance(),
                        listener.watch(service.name(), reports.instance(), server.definition()),
                        link));
        calls.open(server.name(), server.name(), service.servers().contains(server.name()), upstream, relay)
                .ifPresent(address -> server.adapter()
                        .placeholders(address, service.database())
                        .forEach((placeholder, value) -> values.put(server.name() + "." + placeholder, value)));
    }

    private NetworkLink toInstance(Node node, String peer, Routes routes, Interceptor interceptor) {
        CompletableFuture<InetSocketAddress> address = new CompletableFuture<>();
        Link link = links.open(
                node.name() + "-" + peer,
                whereverIs(node::address),
                reading(new HttpProtocol(routes), new Protocol.Caller(node.name(), interceptor, address::join)));
        address.complete(link.address());
        return new WiredLink(link, peer, links.faults());
    }

    private static Relay reading(Protocol protocol, Protocol.Caller caller) {
        return (client, server) -> protocol.follow(client, server, caller);
    }

    static Upstream whereverIs(Supplier<InetSocketAddress> server) {
        return () -> CompletableFuture.supplyAsync(server, Runnable::run);
    }

    private static Map<String, String> addressValues(String name, InetSocketAddress address) {
        return Map.of(
                name + ".url", url(address),
                name + ".host", address.getHostString(),
                name + ".port", String.valueOf(address.getPort()));
    }

    static String url(InetSocketAddress address) {
        return "http://" + address.getHostString() + ":" + address.getPort();
    }
}
