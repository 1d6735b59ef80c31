package dev.chargeonce.engine.inject;

import dev.chargeonce.api.bus.Consumers;
import dev.chargeonce.api.stack.Instance;
import dev.chargeonce.api.stack.Node;
import dev.chargeonce.api.stack.Server;
import dev.chargeonce.api.store.Store;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.engine.stack.Servers;
import dev.chargeonce.fault.Peer;
import dev.chargeonce.fault.Restart;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** SIGKILL of a service or a server, and a restart on the same data. */
final class Crash implements StackFault {
    private final RunningStack stack;
    private final Peer peer;
    private final Restart restart;

    Crash(RunningStack stack, Peer peer, Restart restart) {
        this.stack = stack;
        this.peer = peer;
        this.restart = restart;
        // In production, what earlier rounds and this one's set-up wrote would have been saved long ago.
        stack.servers().all().stream()
                .filter(this::isMeant)
                .flatMap(server -> server.store().stream())
                .forEach(Store::save);
    }

    @Override
    public void inflict(Target target, Consumer<String> begun) {
        if (peer.equals(Peer.SERVICE)) {
            kill(target.instance().node(), begun);
            bringBack(stack, target.instance(), restart);
        } else {
            Server server = serverFor(target);
            kill(server.node(), begun);
            stack.letPass(restart.down());
            server.restart();
        }
    }

    @Override
    public String victim(Target target) {
        return peer.equals(Peer.SERVICE)
                ? target.instance().name()
                : serverFor(target).name();
    }

    private void kill(Node node, Consumer<String> begun) {
        stack.fleet().kill(node);
        begun.accept(node.name() + " CRASHED");
    }

    /** Of several in one role, it is that of the step, or else one that the step's instance uses. */
    private Server serverFor(Target target) {
        Servers servers = stack.servers();
        return Stream.of(
                        Stream.ofNullable(target.server()).map(own -> servers.named(own.name())),
                        servers.of(target.instance()).stream(),
                        servers.all().stream())
                .flatMap(some -> some)
                .filter(this::isMeant)
                .findFirst()
                .orElseThrow();
    }

    private boolean isMeant(Server server) {
        return peer.includes(server.name(), server.role());
    }

    /** An unevicted consumer keeps its partitions for as long as it is down, so that deadlines pass as in production. */
    static void bringBack(RunningStack stack, Instance dead, Restart restart) {
        long killedMs = stack.nowMs();
        if (restart.evict() == Restart.Eviction.AT_ONCE) {
            stack.fleet().evict(dead);
        }
        stack.letPass(restart.down());
        if (restart.evict() != Restart.Eviction.NEVER) {
            stack.fleet().evict(dead);
        }
        stack.restarts().insistOn(dead.node()::start);
        if (restart.evict() == Restart.Eviction.NEVER) {
            // The fault lasts until the broker has given up on the dead, and only then does the bound begin.
            for (Consumers consumers : stack.servers().consumersOf(dead)) {
                long leftMs = killedMs + consumers.session().toMillis() - stack.nowMs();
                stack.background().letPass(Duration.ofMillis(Math.max(0, leftMs)));
            }
        }
    }
}
