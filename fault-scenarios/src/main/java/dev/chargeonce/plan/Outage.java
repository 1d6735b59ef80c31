package dev.chargeonce.plan;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.Hold;
import dev.chargeonce.fault.Peer;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.fault.kind.Crash;
import dev.chargeonce.fault.kind.Cut;
import dev.chargeonce.fault.kind.FailTable;
import dev.chargeonce.fault.kind.Partition;
import dev.chargeonce.fault.kind.ReadOnly;
import dev.chargeonce.fault.kind.Toxic;
import java.util.Optional;
import java.util.Set;

/** A fault that reaches every key, and the service at whose step it strikes. Several keys can wait for one such strike. */
record Outage(Action action, Hold hold, String service) {
    private static final Set<Peer> STORES = Set.of(Peer.of(ServerRole.DATABASE), Peer.of(ServerRole.KEY_VALUE));

    /** Whether both can strike in one round, with neither hiding what the other would show. */
    boolean goesWith(Outage other) {
        if (!hold.equals(other.hold)) {
            return false;
        }
        if (action.equals(other.action) && (service.equals(other.service) || isOfAServer())) {
            return true;
        }
        if (action instanceof Toxic && other.action instanceof Toxic) {
            return true;
        }
        // With no way to its store a service runs no job, and its jobs are what the other outage is about.
        Optional<Peer> link = brokenLink().filter(peer -> !STORES.contains(peer));
        Optional<Peer> otherLink = other.brokenLink().filter(peer -> !STORES.contains(peer));
        return link.isPresent() && otherLink.isPresent() && !(link.equals(otherLink) && service.equals(other.service));
    }

    private boolean isOfAServer() {
        return action instanceof ReadOnly
                || action instanceof FailTable
                || (action instanceof Crash crash && !crash.node().equals(Peer.SERVICE));
    }

    private Optional<Peer> brokenLink() {
        if (action instanceof Cut cut) {
            return Optional.of(cut.link());
        }
        return action instanceof Partition partition ? Optional.of(partition.link()) : Optional.empty();
    }
}
