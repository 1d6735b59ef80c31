package dev.chargeonce.wire;

import dev.chargeonce.links.Healing;
import dev.chargeonce.links.Links;
import dev.chargeonce.links.Relay;
import dev.chargeonce.links.Upstream;
import dev.chargeonce.stack.RuntimeKind;
import dev.chargeonce.stack.Stack;
import dev.chargeonce.stack.StackSettings;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Real servers and links for one test class. */
public final class Servers implements AfterAllCallback {
    private final Links links = Links.embedded(InetAddress.getLoopbackAddress());
    private Stack stack;
    private int opened;

    public Stack stack(Path logs) {
        stack = RuntimeKind.LOCAL.open(new StackSettings(logs, node -> {}));
        return stack;
    }

    public InetSocketAddress link(InetSocketAddress server, Relay relay) {
        return links.open("link-" + ++opened, Upstream.at(server), relay).address();
    }

    /** To the server, the clients of the newest link then look as if they had been killed. */
    public Healing cutNewestLink() {
        return links.faults().cut("link-" + opened);
    }

    @Override
    public void afterAll(ExtensionContext context) {
        links.close();
        if (stack != null) {
            stack.close();
        }
    }
}
