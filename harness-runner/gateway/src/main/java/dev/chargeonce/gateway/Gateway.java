package dev.chargeonce.gateway;

import dev.chargeonce.history.Amount;

import static com.github.tomakehurst.wiremock.client.WireMock.any;
import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static java.util.Objects.requireNonNull;

import com.github.tomakehurst.wiremock.WireMockServer;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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

    private final List<Dialect> dialects = new ArrayList<>();
    private final PendingRefunds pendingRefunds;
    private final WireMockServer server;
    private final InetSocketAddress address;

    private Gateway(GatewaySettings settings, GatewayListener listener, InetSocketAddress bind) {
        var ledger = new Ledger(listener);
        pendingRefunds = new PendingRefunds(ledger, settings.webhookUrl());
        if (settings.dialect() != null) {
            dialects.add(requireNonNull(DIALECTS.get(settings.dialect())).create(ledger, pendingRefunds, settings));
        }
        dialects.add(new OwnDialect(ledger, settings.routes()));
        server = new WireMockServer(WireMocks.configuration(bind)
                .templatingEnabled(false)
                .extensions(new DialectExtension(dialects, ledger)));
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
        if (settings.dialect() != null && !DIALECTS.containsKey(settings.dialect())) {
            throw new IllegalArgumentException(
                    "Unknown gateway dialect '%s'; choose one of %s".formatted(settings.dialect(), dialects()));
        }
        if (settings.webhookUrl() != null && settings.webhookSecret().isEmpty()) {
            throw new IllegalArgumentException("The gateway's webhook secret is empty");
        }
        return new Gateway(settings, listener, bind);
    }

    public InetSocketAddress address() {
        return address;
    }

    /**
     * Names a call from its text alone: charge, authorize, capture, void, refund, checkout or, for a read, lookup.
     * Empty if the route is unknown.
     */
    public Optional<String> operation(String method, String pathAndQuery, String body) {
        return dialects.stream()
                .flatMap(dialect -> dialect.route(method, pathAndQuery).stream())
                .findFirst()
                .map(route -> route.operation().apply(body));
    }

    /** The amount that a call states, if it states one. */
    public Optional<Amount> amount(String method, String pathAndQuery, String body) {
        try {
            return dialects.stream()
                    .flatMap(dialect -> dialect
                            .route(method, pathAndQuery)
                            .flatMap(route -> dialect.amountIn(
                                    route, Call.decode(dialect, route, pathAndQuery, body, name -> null)))
                            .stream())
                    .findFirst()
                    .map(text -> new Amount(new BigDecimal(text)));
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    /** The odd answers that the provider can give to this call. */
    public Set<OddAnswer> oddAnswers(String method, String pathAndQuery, String body) {
        return Set.of();
    }

    /** What the webhook with this body is about. Empty if the gateway sent no such one. */
    public Optional<WebhookEvent> webhook(String body) {
        return Optional.empty();
    }

    /** How long the provider remembers an idempotency key. Empty if only declared routes are served. */
    public Optional<Duration> keyLifetime() {
        return Optional.empty();
    }

    /** The time until a webhook that has had no 2xx is next sent. */
    public Optional<Duration> untilNextRetry() {
        return Optional.empty();
    }

    /** The time until a payment that waits for its customer next expires. */
    public Optional<Duration> untilNextExpiry() {
        return Optional.empty();
    }

    /** An error with this status, as the provider would word it. 400 means refused for good. */
    public ErrorReply error(int status) {
        return new ErrorReply(Reply.CONTENT_TYPE, dialects.get(0).error(status).body());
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
