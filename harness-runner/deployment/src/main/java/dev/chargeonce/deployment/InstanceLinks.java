package dev.chargeonce.deployment;

import dev.chargeonce.api.stack.Instance;
import dev.chargeonce.api.stack.NetworkLink;
import dev.chargeonce.api.stack.Node;
import dev.chargeonce.links.Link;
import dev.chargeonce.links.Links;
import dev.chargeonce.links.Relay;
import dev.chargeonce.links.Upstream;
import dev.chargeonce.runtime.stack.NetworkRules;
import dev.chargeonce.runtime.stack.Stack;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Opens the links on which one instance calls others, and gathers the addresses under which it finds them. */
final class InstanceLinks {
    private final Stack stack;
    private final Links links;
    private final FixedAddresses fixed;
    private final NetworkReports reports;
    private final List<NetworkLink> given = new ArrayList<>();
    private final List<NetworkLink> spare = new ArrayList<>();
    private final List<InetSocketAddress> addresses = new ArrayList<>();
    private final List<NetworkRules.Route> routes = new ArrayList<>();

    InstanceLinks(Stack stack, Links links, FixedAddresses fixed, NetworkReports reports) {
        this.stack = stack;
        this.links = links;
        this.fixed = fixed;
        this.reports = reports;
    }

    /**
     * Opens a link if the instance is told of it, or a fixed address leads to it.
     *
     * @param relay is given the link's address, as the instance reaches it
     * @return that address
     */
    Optional<InetSocketAddress> open(
            String target,
            String peer,
            boolean isGiven,
            Upstream upstream,
            Function<Supplier<InetSocketAddress>, Relay> relay) {
        if (!isGiven && fixed.of(target).isEmpty()) {
            return Optional.empty();
        }
        CompletableFuture<InetSocketAddress> seen = new CompletableFuture<>();
        Link link = links.open(
                reports.instance() + (peer.isEmpty() ? "-to-" : "-") + target,
                upstream,
                fixed.endingTls(target, relay.apply(seen::join), reports::distrusts));
        InetSocketAddress address = stack.seenByServices(link.address().getPort());
        seen.complete(address);
        (isGiven ? given : spare).add(new WiredLink(link, peer, links.faults()));
        addresses.add(address);
        fixed.of(target).forEach(entry -> routes.add(new NetworkRules.Route(entry.host(), entry.port(), address)));
        return Optional.of(address);
    }

    NetworkRules rules() {
        return new NetworkRules(List.copyOf(addresses), List.copyOf(routes), fixed::authority, reports);
    }

    Instance instance(Node node, NetworkLink entrance) {
        return new Instance(
                reports.instance(),
                reports.service().name(),
                node,
                Stream.concat(given.stream(), Stream.of(entrance)).toList(),
                List.copyOf(spare));
    }
}
