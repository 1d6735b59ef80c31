package dev.chargeonce.deployment;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.http.Certificates;
import dev.chargeonce.http.TlsEnd;
import dev.chargeonce.links.Relay;
import dev.chargeonce.runtime.node.Ports;
import dev.chargeonce.runtime.node.Waiting;
import dev.chargeonce.runtime.stack.NetworkRules;
import dev.chargeonce.system.FixedHost;
import dev.chargeonce.system.SystemFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The addresses that lead to the wire though no service was told them, and the certificates of their hosts. One for a run. */
final class FixedAddresses {
    private static final List<Integer> OF_HTTP = List.of(80, 443);

    record Entry(String host, int port, String target) {}

    private final List<Entry> entries = new ArrayList<>();
    private final Set<String> servedOverTls = new HashSet<>();
    private final @Nullable CompletableFuture<Certificates> certificates;

    FixedAddresses(SystemFile system) {
        Set<String> named = new HashSet<>();
        for (FixedHost fixed : system.surroundings().hosts()) {
            Optional<ServerDefinition> server = system.servers().stream()
                    .filter(each -> each.name().equals(fixed.target()))
                    .findFirst();
            List<Integer> ports = fixed.port() != null
                    ? List.of(fixed.port())
                    : server.map(FixedAddresses::usualPorts).orElse(OF_HTTP);
            ports.forEach(port -> add(fixed.host(), port, fixed.target()));
            // A dependency may speak anything, and TLS of its own too.
            boolean speaksHttp = server.isEmpty()
                    && system.surroundings().dependencies().stream()
                            .noneMatch(dependency -> dependency.name().equals(fixed.target()));
            if (speaksHttp) {
                servedOverTls.add(fixed.target());
                named.addAll(
                        fixed.host().equals(NetworkRules.LOCALHOST)
                                ? List.of(fixed.host(), Ports.LOOPBACK)
                                : List.of(fixed.host()));
            }
        }
        for (ServerDefinition server : system.servers()) {
            if (system.servers().stream()
                            .filter(other ->
                                    other.kind().name().equals(server.kind().name()))
                            .count()
                    == 1) {
                usualPorts(server).forEach(port -> add(NetworkRules.LOCALHOST, port, server.name()));
            }
        }
        certificates = named.isEmpty()
                ? null
                : CompletableFuture.supplyAsync(() -> new Certificates(named), Waiting::inBackground);
    }

    private static List<Integer> usualPorts(ServerDefinition server) {
        return Technologies.named(server.kind().name()).usualPort().stream()
                .boxed()
                .toList();
    }

    private void add(String host, int port, String target) {
        if (entries.stream().noneMatch(entry -> entry.host.equals(host) && entry.port == port)) {
            entries.add(new Entry(host, port, target));
        }
    }

    List<Entry> of(String target) {
        return entries.stream().filter(entry -> entry.target.equals(target)).toList();
    }

    /** Waits until the certificates are made. */
    Optional<String> authority() {
        return Optional.ofNullable(certificates).map(Clock::resultOf).map(Certificates::authority);
    }

    /** The relay, behind an end of TLS if a host leads to this target. */
    Relay endingTls(String target, Relay relay, Consumer<String> distrusted) {
        if (!servedOverTls.contains(target)) {
            return relay;
        }
        return (client, server) -> {
            client.pipeline().addLast(new TlsEnd(requireNonNull(certificates)::join, distrusted));
            relay.join(client, server);
        };
    }
}
