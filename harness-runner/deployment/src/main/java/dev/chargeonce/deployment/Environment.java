package dev.chargeonce.deployment;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.stack.Testbed;
import dev.chargeonce.input.BadInput;
import dev.chargeonce.links.LinkException;
import dev.chargeonce.links.Links;
import dev.chargeonce.links.ToxiproxyServer;
import dev.chargeonce.runtime.RuntimeKind;
import dev.chargeonce.runtime.stack.Stack;
import dev.chargeonce.runtime.stack.ToxiproxyAccess;
import dev.chargeonce.system.SystemFile;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where a system runs. {@code toxiproxy} is a real server's URL, the word {@code container}, or missing for the wire's own. */
public record Environment(RuntimeKind runtime, @Nullable String toxiproxy) {
    private static final String CONTAINER = "container";

    public Environment {
        if (CONTAINER.equalsIgnoreCase(toxiproxy)) {
            if (runtime != RuntimeKind.CONTAINERS) {
                throw new BadInput("--toxiproxy container needs --runtime containers");
            }
        } else if (toxiproxy != null) {
            try {
                ToxiproxyServer unused = ToxiproxyServer.at(URI.create(toxiproxy));
            } catch (IllegalArgumentException | LinkException e) {
                throw new BadInput("--toxiproxy: " + e.getMessage(), e);
            }
        }
    }

    /** Opens the testbeds of a run. Their nodes' logs go to this folder. */
    public Testbed.Factory testbedsFor(SystemFile system, Clock clock, long seed, Path logs) {
        FixedAddresses fixed = new FixedAddresses(system);
        return (listener, known) -> new Deployment(system, this, fixed, clock, seed, logs, listener, known);
    }

    Links openLinks(Stack stack, long seed) {
        if (toxiproxy == null) {
            return Links.embedded(stack.wireAddress(), seed);
        }
        ToxiproxyServer server =
                toxiproxy.equalsIgnoreCase(CONTAINER) ? inContainer(stack) : ToxiproxyServer.at(URI.create(toxiproxy));
        return Links.through(server, stack.wireAddress());
    }

    private static ToxiproxyServer inContainer(Stack stack) {
        ToxiproxyAccess server = stack.startToxiproxyServer();
        return new ToxiproxyServer(server.controlUrl(), server.routeToHarness(), server.ports());
    }
}
