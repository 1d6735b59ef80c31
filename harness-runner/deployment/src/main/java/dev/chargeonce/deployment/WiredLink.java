package dev.chargeonce.deployment;

import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.stack.NetworkLink;
import dev.chargeonce.fault.Direction;
import dev.chargeonce.links.Healing;
import dev.chargeonce.links.Link;
import dev.chargeonce.links.LinkException;
import dev.chargeonce.links.LinkFaults;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.function.Supplier;

/** A link of the wire, with its faults. */
record WiredLink(Link link, String peer, LinkFaults faults) implements NetworkLink {
    @Override
    public String name() {
        return link.name();
    }

    @Override
    public InetSocketAddress address() {
        return link.address();
    }

    @Override
    public boolean hasCarriedBytes() {
        return link.bytesFromClients() > 0;
    }

    @Override
    public Runnable partition(Direction direction, boolean holdBytes) {
        return inflict(() -> faults.partition(name(), ofLinks(direction), holdBytes));
    }

    @Override
    public Runnable cut() {
        return inflict(() -> faults.cut(name()));
    }

    @Override
    public Runnable addToxic(String type, Direction direction, Map<String, Long> attributes) {
        return inflict(() -> faults.toxic(name(), type, ofLinks(direction), attributes));
    }

    private static Runnable inflict(Supplier<Healing> fault) {
        Healing healing = orFailTheRun(fault);
        return () -> orFailTheRun(() -> {
            healing.close();
            return healing;
        });
    }

    /** A Toxiproxy server that fails is no bug of the harness, and its message is complete. */
    static <T> T orFailTheRun(Supplier<T> call) {
        try {
            return call.get();
        } catch (LinkException e) {
            throw new RunFailure(String.valueOf(e.getMessage()), e);
        }
    }

    private static dev.chargeonce.links.Direction ofLinks(Direction direction) {
        return dev.chargeonce.links.Direction.valueOf(direction.name());
    }
}
