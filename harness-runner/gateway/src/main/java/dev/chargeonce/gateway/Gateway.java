package dev.chargeonce.gateway;

import static com.github.tomakehurst.wiremock.client.WireMock.any;
import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static java.util.Objects.requireNonNull;

import com.github.tomakehurst.wiremock.WireMockServer;
import dev.chargeonce.history.Amount;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A running fake payment gateway. It plans no faults: the proxy in front of it asks for each {@link OddAnswer}. */
public final class Gateway implements AutoCloseable {
    private static final Map<String, Function<Provider, ProviderDialect>> DIALECTS =
            Map.of("stripe", StripeDialect::new, "toss", TossDialect::new, "portone", PortOneDialect::new);

    private final Provider provider;
    private final Router router;
    /** Words the errors: the provider's dialect or, if there is none, that of the declared routes. */
    private final Dialect voice;

    private final WireMockServer server;
    private final InetSocketAddress address;

    private Gateway(GatewaySettings settings, GatewayListener listener, InetSocketAddress bind) {
        provider = new Provider(settings, listener);
        router = new Router(settings.clock());
        var own = new OwnDialect(provider.ledger(), settings.routes());
        if (settings.dialect() == null) {
            voice = own;
            router.add(own, own.routes());
        } else {
            var dialect = requireNonNull(DIALECTS.get(settings.dialect())).apply(provider);
            var customer = new CustomerDialect(dialect, provider.timers());
            voice = dialect;
            router.add(customer, customer.routes());
            router.add(dialect, dialect.routes());
            router.add(own, own.routes());
            router.add(dialect, dialect.replaceableRoutes());
        }
        server = new WireMockServer(WireMocks.configuration(bind)
                .templatingEnabled(false)
                .extensions(new DialectExtension(router, provider.ledger(), voice.error(404))));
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
     * Names a call from its text alone: charge, authorize, capture, void, refund, checkout, update, expire, setup,
     * customer or, for a read, lookup. Empty if the route is unknown.
     */
    public Optional<String> operation(String method, String pathAndQuery, String body) {
        return router.find(method, pathAndQuery).map(endpoint -> endpoint.operation(body));
    }

    /** The amount that a call states, if it states one. */
    public Optional<Amount> amount(String method, String pathAndQuery, String body) {
        return read(
                method,
                pathAndQuery,
                body,
                (endpoint, call) -> endpoint.dialect().amountIn(endpoint.route(), call));
    }

    /** The odd answers that the provider can give to this call. */
    public Set<OddAnswer> oddAnswers(String method, String pathAndQuery, String body) {
        return read(
                        method,
                        pathAndQuery,
                        body,
                        (endpoint, call) -> Optional.of(endpoint.dialect().oddAnswers(endpoint.operation(body), call)))
                .orElse(Set.of());
    }

    private <T> Optional<T> read(
            String method, String pathAndQuery, String body, BiFunction<Router.Endpoint, Call, Optional<T>> reader) {
        try {
            return router.find(method, pathAndQuery)
                    .flatMap(endpoint -> reader.apply(endpoint, endpoint.decode(pathAndQuery, body, name -> null)));
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    /** An error with this status, as the provider would word it. 400 means refused for good. */
    public ErrorReply error(int status) {
        return new ErrorReply(Reply.CONTENT_TYPE, voice.error(status).body());
    }

    /** How long the provider remembers an idempotency key. Empty if only declared routes are served. */
    public Optional<Duration> keyLifetime() {
        return Optional.ofNullable(voice.idempotency().lifetime());
    }

    /** Forgets an idempotency key, as the provider does once its lifetime is over. False if nothing was stored. */
    public boolean forgetKey(String idempotencyKey) {
        return router.forgetKey(idempotencyKey);
    }

    /** What the webhook with this body is about. Empty if the gateway sent no such one. */
    public Optional<WebhookEvent> webhook(String body) {
        return provider.webhooks().eventOf(body);
    }

    /** Delivers a webhook once more, freshly signed, even if it has had its 2xx. False if none had this body. */
    public boolean resendWebhook(String body) {
        return provider.webhooks().resend(body);
    }

    /** While this is off, a failed attempt does not use up one of the provider's retries. It starts on. */
    public void countFailedWebhooks(boolean count) {
        provider.webhooks().countFailures(count);
    }

    /**
     * True when no webhook is in flight, and no payment, refund or late customer is undecided. The waits that can last
     * for days do not count: see {@link #untilNextRetry} and {@link #untilNextExpiry}.
     */
    public boolean idle() {
        return provider.timers().allDecided() && provider.webhooks().nothingInFlight();
    }

    /** The time until a webhook that has had no 2xx is next sent. */
    public Optional<Duration> untilNextRetry() {
        return provider.webhooks().untilNextRetry();
    }

    /** The time until a payment that waits for its customer next expires. */
    public Optional<Duration> untilNextExpiry() {
        return provider.timers().untilNextExpiry();
    }

    @Override
    public void close() {
        server.stop();
        provider.timers().close();
        provider.webhooks().close();
    }
}
