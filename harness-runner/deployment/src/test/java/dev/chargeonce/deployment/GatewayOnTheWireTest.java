package dev.chargeonce.deployment;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.chargeonce.api.RealClock;
import dev.chargeonce.api.step.Exchange;
import dev.chargeonce.api.step.Fate;
import dev.chargeonce.api.step.GatewayStep;
import dev.chargeonce.api.step.Interception;
import dev.chargeonce.api.step.Interceptor;
import dev.chargeonce.api.step.Message;
import dev.chargeonce.fault.GatewayAnswer;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.gateway.Gateway;
import dev.chargeonce.gateway.GatewayListener;
import dev.chargeonce.gateway.GatewaySettings;
import dev.chargeonce.gateway.LedgerEntry;
import dev.chargeonce.gateway.OddAnswer;
import dev.chargeonce.gateway.OwnRoute;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.http.HttpProtocol;
import dev.chargeonce.http.Routes;
import dev.chargeonce.links.Link;
import dev.chargeonce.links.Links;
import dev.chargeonce.wire.Protocol;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A real gateway, with the wire in front of it and in front of its endpoint. */
@Timeout(30)
class GatewayOnTheWireTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final String ORDER = "7d444840-9dc0-11d1-b245-5ffdce74fad2";

    private final Links links = Links.embedded(LOOPBACK);
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final BlockingQueue<Message> seen = new LinkedBlockingQueue<>();
    private final BlockingQueue<GatewayAnswer> given = new LinkedBlockingQueue<>();
    private final BlockingQueue<StepResult> answers = new LinkedBlockingQueue<>();
    private final OddAnswerRequests requests = new OddAnswerRequests();
    private final WebhookRoutes webhooks = new WebhookRoutes(() -> this.gateway, false);
    private volatile List<GatewayAnswer> wanted = List.of();
    private volatile int endpointStatus = 400;
    private HttpServer endpoint;
    private Gateway gateway;
    private URI api;

    @BeforeEach
    void start() throws IOException {
        endpoint = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
        endpoint.createContext("/", exchange -> {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
                exchange.sendResponseHeaders(endpointStatus, -1);
            }
        });
        endpoint.start();
        URI ofWebhooks = link("webhooks", endpoint.getAddress(), webhooks);
        var settings = new GatewaySettings(
                "stripe",
                () -> ofWebhooks,
                "whsec",
                List.of(),
                new RealClock(),
                List.of("payment_intent.succeeded"),
                Duration.ofMillis(20));
        gateway = Gateway.start(settings, new GatewayListener() {
            @Override
            public void oddAnswerGiven(OddAnswer answer, String tag) {
                requests.given(tag);
            }

            @Override
            public void moved(LedgerEntry entry) {}

            @Override
            public void stopped(LedgerEntry attempt, String reason) {}

            @Override
            public void declined(LedgerEntry attempt) {}

            @Override
            public void unknownRoute(String method, String path) {}

            @Override
            public void missingPlace(OwnRoute route, String field, String place) {}
        });
        api = link("api", gateway.address(), new GatewayRoutes(gateway, requests, false));
    }

    @AfterEach
    void stop() {
        gateway.close();
        links.close();
        endpoint.stop(0);
    }

    @Test
    void twoOddAnswersReachOneCallWhoseWebhookIsItsOrdersAndComesUntilItIsAccepted() throws Exception {
        wanted = List.of(GatewayAnswer.SEARCH_LAGS, GatewayAnswer.STORED_500_DONE);
        assertThat(charge()).isEqualTo(500);
        assertThat(given).containsExactlyInAnyOrderElementsOf(wanted);
        GatewayStep call = seen.take().atGateway();
        assertThat(call.traits())
                .contains(StepTrait.KEYED, StepTrait.SEARCHABLE, StepTrait.MAY_BE_PROCESSING)
                .doesNotContain(StepTrait.MAY_BE_PENDING);

        Message webhook = seen.take();
        assertThat(webhook.subject()).isEqualTo("webhook payment_intent.succeeded");
        assertThat(webhook.ids()).contains(ORDER);
        assertThat(webhook.idempotent()).isTrue();
        assertThat(answers.take()).isEqualTo(StepResult.FAILED);
        assertThat(webhooks.lastFailureIfNoneWasAccepted()).contains("400");

        endpointStatus = 204;
        assertThat(webhook.atGateway().resend()).isTrue();
        while (answers.take() != StepResult.DONE) {
            // Tries that were under way are still refused.
        }
        assertThat(webhooks.lastFailureIfNoneWasAccepted()).isEmpty();

        wanted = List.of(GatewayAnswer.PROCESSING_THEN_FAILS);
        assertThat(charge()).as("the stored answer").isEqualTo(500);
        assertThat(given).as("a fault that did nothing").doesNotContainAnyElementsOf(wanted);
        assertThat(call.forgetKey()).isTrue();
        assertThat(charge()).isEqualTo(200);
        assertThat(given).containsAll(wanted);
    }

    private int charge() throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(api.resolve("/v1/payment_intents"))
                .header("Idempotency-Key", ORDER)
                .POST(HttpRequest.BodyPublishers.ofString(
                        "amount=900&currency=eur&confirm=true&payment_method=pm_card_visa"))
                .build();
        return http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
    }

    private URI link(String name, InetSocketAddress server, Routes routes) {
        var caller = new Protocol.Caller(name, new Asking(), () -> server);
        Link link = links.open(
                name, () -> completedFuture(server), (from, to) -> new HttpProtocol(routes).follow(from, to, caller));
        return URI.create(Wiring.url(link.address()) + "/");
    }

    /** Asks for the wanted answers at each call. */
    private final class Asking implements Interceptor {
        @Override
        public Interception intercept(Exchange exchange) {
            Message message = exchange.messages().get(0);
            seen.add(message);
            return new Interception() {
                @Override
                public CompletionStage<Fate> request() {
                    return completedFuture(wanted.stream()
                            .map(answer ->
                                    message.atGateway().askFor(answer, Duration.ofMinutes(1), () -> given.add(answer)))
                            .reduce(Fate.PASS, Fate::combine));
                }

                @Override
                public CompletionStage<Fate> reply(StepResult result, Set<String> replyIds) {
                    if (message.kind() == StepKind.SERVE) {
                        answers.add(result);
                    }
                    return completedFuture(Fate.PASS);
                }

                @Override
                public void endedWithoutReply(StepResult result) {}

                @Override
                public void changedNothing() {}
            };
        }

        @Override
        public void unreadable(String reason) {
            throw new AssertionError(reason);
        }
    }
}
