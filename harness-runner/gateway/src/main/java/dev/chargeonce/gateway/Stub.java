package dev.chargeonce.gateway;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.stubbing.StubMapping;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A WireMock server that stands in for a service that moves no money. */
public final class Stub implements AutoCloseable {
    private final WireMockServer server;

    /**
     * Starts on a free loopback port.
     *
     * @param root a WireMock folder, with {@code mappings} and {@code __files}
     * @param mappings more of them, each as JSON
     * @param unmatched is told the method and path of a request that no mapping answers
     */
    public Stub(@Nullable Path root, List<String> mappings, Consumer<String> unmatched) {
        var configuration = WireMocks.configuration(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        server = new WireMockServer(root == null ? configuration : configuration.withRootDirectory(root.toString()));
        mappings.forEach(json -> server.addStubMapping(StubMapping.buildFrom(json)));
        server.addMockServiceRequestListener((request, response) -> {
            if (!response.wasConfigured()) {
                unmatched.accept(request.getMethod() + " " + Call.pathOf(request.getUrl()));
            }
        });
        server.start();
    }

    public InetSocketAddress address() {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port());
    }

    @Override
    public void close() {
        server.stop();
    }
}
