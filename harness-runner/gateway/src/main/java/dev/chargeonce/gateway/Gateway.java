package dev.chargeonce.gateway;

import static com.github.tomakehurst.wiremock.client.WireMock.any;
import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.core.Options.ChunkedEncodingPolicy;
import com.github.tomakehurst.wiremock.core.WireMockConfiguration;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A running fake payment gateway. It injects no faults: the proxy in front of it does. */
public final class Gateway implements AutoCloseable {
    private static final Map<String, Dialect.Factory> DIALECTS = Map.of(
            "stripe",
            StripeDialect::new,
            "toss",
            (ledger, pendingRefunds, settings) -> new TossDialect(ledger, pendingRefunds));

    // A connection that the server closes just as a client reuses it would be a fault that nobody planned.
    private static final Duration IDLE_TIMEOUT = Duration.ofHours(1);

    private final Dialect dialect;
    private final PendingRefunds pendingRefunds;
    private final WireMockServer server;
    private final InetSocketAddress address;

    private Gateway(
            Dialect.Factory factory, GatewaySettings settings, GatewayListener listener, InetSocketAddress bind) {
        var ledger = new Ledger(listener);
        pendingRefunds = new PendingRefunds(ledger, settings.webhookUrl());
        dialect = factory.create(ledger, pendingRefunds, settings);
        server = new WireMockServer(configuration(bind).extensions(new DialectExtension(dialect, ledger)));
        server.addStubMapping(any(anyUrl()).build());
        server.start();
        address = new InetSocketAddress(bind.getAddress(), server.port());
    }

    public static Set<String> dialects() {
        return new TreeSet<>(DIALECTS.keySet());
    }

    /** Starts on a free loopback port. */
    public static Gateway start(GatewaySettings settings, GatewayListener listener) {
        return start(settings, listener, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    static Gateway start(GatewaySettings settings, GatewayListener listener, InetSocketAddress bind) {
        var factory = DIALECTS.get(settings.dialect());
        if (factory == null) {
            throw new IllegalArgumentException(
                    "Unknown gateway dialect '%s'; choose one of %s".formatted(settings.dialect(), dialects()));
        }
        if (settings.webhookUrl() != null && settings.webhookSecret().isEmpty()) {
            throw new IllegalArgumentException("The gateway's webhook secret is empty");
        }
        return new Gateway(factory, settings, listener, bind);
    }

    private static WireMockConfiguration configuration(InetSocketAddress bind) {
        // By default WireMock loads stubs from the current project, which may well have some.
        var absentFolder = Path.of(System.getProperty("java.io.tmpdir"), Tokens.next("no-stubs"));
        return WireMockConfiguration.options()
                .bindAddress(bind.getAddress().getHostAddress())
                .port(bind.getPort())
                .withRootDirectory(absentFolder.toString())
                .adminAuthenticator(request -> false)
                .disableRequestJournal()
                .stubRequestLoggingDisabled(true)
                .templatingEnabled(false)
                .extensionScanningEnabled(false)
                .disableOptimizeXmlFactoriesLoading(true)
                .http2PlainDisabled(true)
                .gzipDisabled(true)
                .useChunkedTransferEncoding(ChunkedEncodingPolicy.NEVER)
                .jettyAcceptors(1)
                .jettyStopTimeout(0L)
                .jettyIdleTimeout(IDLE_TIMEOUT.toMillis());
    }

    public InetSocketAddress address() {
        return address;
    }

    /**
     * Names a call from its text alone: charge, authorize, capture, void, refund, checkout or, for a read, lookup.
     * Empty if the route is unknown.
     */
    public Optional<String> operation(String method, String pathAndQuery, String body) {
        return dialect.route(method, pathAndQuery)
                .map(route -> route.operation().apply(body));
    }

    /** An error with this status, as the provider would word it. 400 means refused for good. */
    public ErrorReply error(int status) {
        return new ErrorReply(Reply.CONTENT_TYPE, dialect.error(status).body());
    }

    /** From now on a refund is answered as pending, finishes after this time, and then sends its webhook. */
    public void answerRefundsAsPending(Duration finishAfter) {
        pendingRefunds.finishAfter(finishAfter);
    }

    /** From now on a refund succeeds in its reply. Those that are pending keep their time. */
    public void answerRefundsAtOnce() {
        pendingRefunds.finishAfter(null);
    }

    /** True when no refund is pending and no webhook is in flight. */
    public boolean idle() {
        return pendingRefunds.idle();
    }

    @Override
    public void close() {
        server.stop();
        pendingRefunds.close();
    }
}
