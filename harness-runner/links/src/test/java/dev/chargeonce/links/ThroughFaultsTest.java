package dev.chargeonce.links;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A second embedded control API plays the real server. */
class ThroughFaultsTest extends LinkFaultsContract {
    @AutoClose
    private final Links toxiproxy = Links.embedded(Server.LOOPBACK);

    @Override
    Links start() {
        return Links.through(ToxiproxyServer.at(toxiproxy.controlUrl()), Server.LOOPBACK);
    }

    @Test
    void twoHarnessesShareAServerAndEachRemovesOnlyItsOwnProxies() throws Exception {
        var api = new Api(toxiproxy.controlUrl());
        try (Links second = start()) {
            Link namesake = second.open(link.name(), server.upstream(), Relay.PLAIN);
            second.openPrivate("private", server.upstream(), Relay.PLAIN);
            server.connect(namesake.address()).expectWorking();
            second.faults().cut(link.name());
            assertThat(api.get("/proxies")).hasSize(2);
        }
        assertThat(api.get("/proxies")).hasSize(1);
        open.expectWorking();
    }

    @Test
    void aServerWithListedPortsIsReachedThroughThem() throws IOException {
        int port = Server.freePort();
        // A private link stands for the port mapping of a container.
        Link mapping =
                links.openPrivate("mapping", Upstream.at(new InetSocketAddress(Server.LOOPBACK, port)), Relay.PLAIN);
        var contained = new ToxiproxyServer(
                toxiproxy.controlUrl(),
                inner -> InetSocketAddress.createUnresolved("localhost", inner.getPort()),
                Map.of(port, mapping.address()),
                "127.0.0.1");
        try (Links mapped = Links.through(contained, Server.LOOPBACK)) {
            server.connect(mapped.open("first", server.upstream(), Relay.PLAIN).address())
                    .expectWorking();
            assertThat(mapping.bytesFromClients()).isEqualTo("ping".length());
            mapped.faults().cut("first");
            assertThatThrownBy(() -> mapped.open("second", server.upstream(), Relay.PLAIN))
                    .hasMessageContaining("none of its 1 ports");
        }
    }

    @Test
    void aServerThatDoesNotAnswerIsNamed() {
        URI url = toxiproxy.controlUrl();
        links.close();
        toxiproxy.close();
        assertThatThrownBy(this::start).isInstanceOf(LinkException.class).hasMessageContaining(url.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost:8474", "http://localhost", "ftp://localhost:8474", "http://localhost:8474/api"})
    void aBadUrlIsRefused(String url) {
        assertThatThrownBy(() -> ToxiproxyServer.at(URI.create(url)))
                .isInstanceOf(LinkException.class)
                .hasMessageContaining(url);
    }
}
