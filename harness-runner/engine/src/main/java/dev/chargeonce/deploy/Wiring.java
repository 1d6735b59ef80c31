package dev.chargeonce.deploy;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.fault.Fault.LinkTrouble.Peer;
import dev.chargeonce.gateway.Gateway;
import dev.chargeonce.links.Link;
import dev.chargeonce.links.Links;
import dev.chargeonce.links.Upstream;
import dev.chargeonce.stack.Node;
import dev.chargeonce.stack.PostgresSpec;
import dev.chargeonce.stack.ServiceSpec;
import dev.chargeonce.stack.Stack;
import dev.chargeonce.steps.Tracker;
import dev.chargeonce.system.Placeholders;
import dev.chargeonce.system.Service;
import dev.chargeonce.wire.Interceptor;
import dev.chargeonce.wire.http.HttpSession;
import dev.chargeonce.wire.http.Routes;
import dev.chargeonce.wire.kafka.Cluster;
import dev.chargeonce.wire.kafka.KafkaLink;
import dev.chargeonce.wire.kafka.Members;
import dev.chargeonce.wire.postgres.PostgresSession;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Makes instances whose every address is a link of the wire. A service is never told where a server really is. */
record Wiring(Stack stack, Links links, Tracker tracker, Cluster cluster, Servers servers) {

    record Servers(Upstream postgres, Upstream broker, CompletableFuture<Gateway> gateway) {}

    Instance instance(Service service, int number) {
        String name = number == 1 ? service.name() : service.name() + "-" + number;
        Interceptor watcher = tracker.watch(service.name(), name);
        Members members = new Members();
        Map<Peer, Link> own = new ConcurrentHashMap<>();
        Function<Peer, InetSocketAddress> seenAt = peer ->
                stack.seenByServices(requireNonNull(own.get(peer)).address().getPort());
        Map<String, String> values =
                new HashMap<>(Map.of("instance", String.valueOf(number), "host", stack.serviceBindHost()));
        if (service.database() != null) {
            own.put(
                    Peer.POSTGRES,
                    links.open(
                            name + "-postgres",
                            servers.postgres,
                            (client, server) -> PostgresSession.join(client, server, watcher)));
            values.putAll(databaseValues(seenAt.apply(Peer.POSTGRES), service.database()));
        }
        if (service.usesBroker()) {
            CompletableFuture<InetSocketAddress> advertised = new CompletableFuture<>();
            own.put(
                    Peer.KAFKA,
                    links.open(
                            name + "-kafka",
                            servers.broker,
                            new KafkaLink(cluster, members, advertised::join, watcher, true)::join));
            advertised.complete(seenAt.apply(Peer.KAFKA));
            values.put("kafka.bootstrap", hostAndPort(advertised.join()));
        }
        if (service.usesGateway()) {
            Upstream gateway = () -> servers.gateway.thenApply(Gateway::address);
            own.put(
                    Peer.GATEWAY,
                    links.open(
                            name + "-gateway",
                            gateway,
                            (client, server) -> HttpSession.join(
                                    client, server, new GatewayRoutes(servers.gateway.join()), watcher)));
            values.put("gateway.url", url(seenAt.apply(Peer.GATEWAY)).toString());
        }
        Node node = stack.service(new ServiceSpec(
                name,
                service.jar(),
                service.classpath(),
                service.image(),
                service.command(),
                service.folder(),
                port -> environment(service, values, port),
                service.readyPath()));
        own.put(Peer.HTTP, serving(name + "-http", node, ServiceRoutes.BY_PATH, watcher));
        return new Instance(name, service, node, own, members);
    }

    Link webhookLink(Instance receiver) {
        return serving(
                receiver.name() + "-webhook",
                receiver.node(),
                ServiceRoutes.WEBHOOK,
                tracker.watch(receiver.service().name(), receiver.name()));
    }

    /** A link for the harness's own Kafka clients, which must not follow the broker's address either. */
    Link observerLink() {
        CompletableFuture<InetSocketAddress> advertised = new CompletableFuture<>();
        KafkaLink kafka =
                new KafkaLink(cluster, new Members(), advertised::join, tracker.watch("harness", "the harness"), false);
        Link link = links.openPrivate("harness-kafka", servers.broker, kafka::join);
        advertised.complete(link.address());
        return link;
    }

    private Link serving(String name, Node node, Routes routes, Interceptor watcher) {
        Upstream upstream = () -> CompletableFuture.supplyAsync(node::address, Runnable::run);
        return links.open(name, upstream, (client, server) -> HttpSession.join(client, server, routes, watcher));
    }

    private static Map<String, String> databaseValues(InetSocketAddress link, String database) {
        return Map.of(
                "postgres.jdbcUrl",
                "jdbc:postgresql://" + hostAndPort(link) + "/" + database,
                "postgres.host",
                link.getHostString(),
                "postgres.port",
                String.valueOf(link.getPort()),
                "postgres.database",
                database,
                "postgres.user",
                PostgresSpec.USER,
                "postgres.password",
                PostgresSpec.PASSWORD);
    }

    private static Map<String, String> environment(Service service, Map<String, String> values, int port) {
        Map<String, String> environment = new LinkedHashMap<>();
        service.environment()
                .forEach((variable, text) -> environment.put(
                        variable,
                        Placeholders.fill(
                                text,
                                name -> name.equals("port")
                                        ? String.valueOf(port)
                                        : requireNonNull(values.get(name)))));
        return environment;
    }

    static String hostAndPort(InetSocketAddress address) {
        return address.getHostString() + ":" + address.getPort();
    }

    static URI url(InetSocketAddress address) {
        return URI.create("http://" + hostAndPort(address));
    }
}
