package dev.chargeonce.deploy;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.fault.Fault.LinkTrouble.Peer;
import dev.chargeonce.links.Link;
import dev.chargeonce.stack.Node;
import dev.chargeonce.system.Service;
import dev.chargeonce.wire.kafka.Members;
import java.net.URI;
import java.util.Map;

/** One process of a service, with links of its own, so that the wire knows who speaks. */
public record Instance(String name, Service service, Node node, Map<Peer, Link> links, Members members) {

    public URI url() {
        return Wiring.url(requireNonNull(links.get(Peer.HTTP)).address());
    }
}
