package dev.chargeonce.gateway;

import com.github.tomakehurst.wiremock.common.NetworkAddressRules;
import com.github.tomakehurst.wiremock.core.Options.ChunkedEncodingPolicy;
import com.github.tomakehurst.wiremock.core.WireMockConfiguration;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;

/** The settings that the gateway and the stubs share. */
final class WireMocks {
    // A connection that the server closes just as a client reuses it would be a fault that nobody planned.
    private static final Duration IDLE_TIMEOUT = Duration.ofHours(1);

    private WireMocks() {}

    static WireMockConfiguration configuration(InetSocketAddress bind) {
        // By default WireMock loads stubs from the current project, which may well have some.
        var absentFolder = Path.of(System.getProperty("java.io.tmpdir"), Tokens.next("no-stubs"));
        return WireMockConfiguration.options()
                .bindAddress(bind.getAddress().getHostAddress())
                .port(bind.getPort())
                .withRootDirectory(absentFolder.toString())
                .adminAuthenticator(request -> false)
                // A recorded mapping may forward to the real service.
                .limitProxyTargets(NetworkAddressRules.builder()
                        .deny("*")
                        .deny("0.0.0.0-255.255.255.255")
                        .build())
                .disableRequestJournal()
                .stubRequestLoggingDisabled(true)
                .extensionScanningEnabled(false)
                .disableOptimizeXmlFactoriesLoading(true)
                .http2PlainDisabled(true)
                .gzipDisabled(true)
                .useChunkedTransferEncoding(ChunkedEncodingPolicy.NEVER)
                .jettyAcceptors(1)
                .jettyStopTimeout(0L)
                .jettyIdleTimeout(IDLE_TIMEOUT.toMillis());
    }
}
