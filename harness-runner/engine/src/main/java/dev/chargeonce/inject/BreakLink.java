package dev.chargeonce.inject;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.deploy.Instance;
import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.Fault.LinkTrouble;
import dev.chargeonce.links.Direction;
import dev.chargeonce.links.Healing;
import dev.chargeonce.links.Link;
import dev.chargeonce.links.LinkFaults;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A partition, a cut or one of Toxiproxy's toxics, on links of one instance, for a time. */
record BreakLink(ArmedFault armed) implements Disturbance {

    @Override
    public void inflict(Aim aim, Consumer<String> begun) {
        LinkTrouble trouble = (LinkTrouble) armed.fault().details();
        Instance instance = aim.instance();
        List<String> links = (trouble.link() == LinkTrouble.Peer.ALL
                        ? instance.allLinks().stream()
                        : Stream.ofNullable(instance.links().get(trouble.link())))
                .map(Link::name)
                .sorted()
                .toList();
        if (links.isEmpty()) {
            return;
        }
        Duration length = requireNonNull(armed.fault().hold().length());
        List<Healing> healings =
                links.stream().map(link -> apply(link, trouble)).toList();
        begun.accept(armed.fault().action().name() + " on " + String.join(", ", links) + " for " + length.toMillis()
                + " ms");
        armed.deployment().background().letPass(length);
        healings.forEach(Healing::close);
    }

    private Healing apply(String link, LinkTrouble trouble) {
        LinkFaults faults = armed.deployment().linkFaults();
        Direction direction = Direction.valueOf(trouble.direction().name());
        Action action = armed.fault().action();
        return switch (action) {
            case PARTITION -> faults.partition(link, direction, trouble.holdBytes());
            case CUT -> faults.cut(link);
            case RESET -> faults.toxic(link, "reset_peer", direction, Map.of());
            default -> faults.toxic(link, action.name().toLowerCase(Locale.ROOT), direction, trouble.attributes());
        };
    }
}
