package dev.chargeonce.engine.inject;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.chargeonce.api.stack.NetworkLink;
import dev.chargeonce.api.stack.Server;
import dev.chargeonce.fault.Peer;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.history.Elapsed;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Breaks one instance's links to a peer, for a time. {@code breakage} returns what heals a link. */
record BreakLink(ArmedFault armed, Peer peer, Function<NetworkLink, Runnable> breakage) implements StackFault {
    @Override
    public void inflict(Target target, Consumer<String> begun) {

        Map<String, ServerRole> roles =
                armed.stack().servers().all().stream().collect(toMap(Server::name, Server::role));
        List<NetworkLink> links = target.instance().links().stream()
                .filter(link -> peer.includes(link.peer(), roles.get(link.peer())))
                .sorted(Comparator.comparing(NetworkLink::name))
                .toList();
        if (links.isEmpty()) {
            return;
        }
        TimeSpan length = requireNonNull(armed.fault().hold().limit());
        List<Runnable> healings = links.stream().map(breakage).toList();
        String name = armed.fault().kind().label().toUpperCase(Locale.ROOT).replace('-', '_');
        begun.accept(name + " on " + links.stream().map(NetworkLink::name).collect(joining(", ")) + " for "
                + Elapsed.of(armed.stack().lengthOf(length)));
        armed.stack().letPass(length);
        healings.forEach(Runnable::run);
    }
}
