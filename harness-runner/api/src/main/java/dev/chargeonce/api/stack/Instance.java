package dev.chargeonce.api.stack;

import java.util.List;
import java.util.stream.Stream;

/** One process of a service, with links of its own, so that the wire knows who speaks. */
public record Instance(String name, String service, Node node, List<NetworkLink> given, List<NetworkLink> spare) {
    public Instance(String name, String service, Node node, List<NetworkLink> given) {
        this(name, service, node, given, List.of());
    }

    /** Those whose address it was given, and any that it has reached by a fixed address. */
    public List<NetworkLink> links() {
        return Stream.concat(given.stream(), spare.stream().filter(NetworkLink::hasCarriedBytes))
                .toList();
    }
}
