package dev.chargeonce.deployment;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.stack.PaymentGateway;
import dev.chargeonce.api.stack.TestbedListener;
import dev.chargeonce.gateway.Gateway;
import dev.chargeonce.gateway.GatewaySettings;
import dev.chargeonce.http.HttpProtocol;
import dev.chargeonce.http.Routes;
import dev.chargeonce.links.Upstream;
import dev.chargeonce.runtime.node.Waiting;
import dev.chargeonce.system.Address;
import dev.chargeonce.system.GatewayUse;
import dev.chargeonce.wire.Protocol;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The fake gateway of one stack. It starts in the background, as it takes about as long as a server. */
final class WiredGateway implements PaymentGateway, AutoCloseable {
    private final GatewayUse use;
    private final CompletableFuture<Gateway> gateway;
    private final OddAnswerRequests oddAnswers = new OddAnswerRequests();
    private final WebhookRoutes webhooks;
    private int roundsWithFaults;

    WiredGateway(GatewayUse use, Duration longestTimer, Clock clock, LoadBalancer balancer, TestbedListener listener) {
        this.use = use;
        this.webhooks = new WebhookRoutes(this::started, use.byAmount());
        // Well within the quiet time, so that a system which waits for a retry is not taken to stand still.
        Duration retryGap = requireNonNullElse(use.longestRetryGap(), longestTimer.dividedBy(4));
        Address webhook = use.webhook();
        Supplier<URI> url = webhook == null
                ? null
                : () -> URI.create(Wiring.url(
                                requireNonNull(balancer.next(webhook.service()).webhookEntrance())))
                        .resolve(webhook.path());
        this.gateway = CompletableFuture.supplyAsync(
                () -> Gateway.start(
                        new GatewaySettings(
                                use.dialect(), url, use.webhookSecret(), use.routes(), clock, use.events(), retryGap),
                        new LedgerRecorder(listener, oddAnswers, use.byAmount())),
                Waiting::inBackground);
    }

    PaymentGateway awaitStart() {
        started();
        return this;
    }

    private Gateway started() {
        return Clock.resultOf(gateway);
    }

    InetSocketAddress address() {
        return started().address();
    }

    Upstream upstream() {
        return () -> gateway.thenApply(Gateway::address);
    }

    Protocol protocol() {
        return (client, server, caller) -> new HttpProtocol(new GatewayRoutes(started(), oddAnswers, use.byAmount()))
                .follow(client, server, caller);
    }

    Routes webhookRoutes() {
        return webhooks;
    }

    boolean sendsWebhooksTo(String service) {
        return use.webhook() != null && use.webhook().service().equals(service);
    }

    @Override
    public boolean isIdle() {
        // A webhook goes from waiting to in flight and back, and must not slip between two looks.
        return !owesWebhook() && started().untilNextRetry().isEmpty();
    }

    @Override
    public boolean owesWebhook() {
        return started().untilNextRetry().isPresent() || !started().idle();
    }

    @Override
    public Runnable keepRetryingWebhooks() {
        changeRoundsWithFaults(1);
        return () -> changeRoundsWithFaults(-1);
    }

    private synchronized void changeRoundsWithFaults(int by) {
        roundsWithFaults += by;
        started().countFailedWebhooks(roundsWithFaults == 0);
    }

    @Override
    public Optional<String> whyNoWebhookWasAccepted() {
        return webhooks.lastFailureIfNoneWasAccepted().map(failure -> {
            Address endpoint = requireNonNull(use.webhook());
            return "no webhook was ever answered with 2xx: the last one to " + endpoint.service() + endpoint.path()
                    + " got " + failure
                    + ". Check the gateway's 'webhook' and 'webhookSecret', and that its 'events' are those that the service takes";
        });
    }

    @Override
    public void close() {
        gateway.thenAccept(Gateway::close).exceptionally(neverStarted -> null).join();
    }
}
