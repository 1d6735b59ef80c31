package dev.chargeonce.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** A gateway on a clock that the test moves, and a receiver for its webhooks, both on loopback. */
@Timeout(120)
abstract class GatewayFixture {
    record Received(String body, Map<String, String> headers) {
        String text(String pointer) {
            return Json.parse(body).at(pointer).asText();
        }

        String signature() {
            return headers.get("stripe-signature");
        }
    }

    record Answer(int status, JsonNode json) {
        String text(String pointer) {
            return json.at(pointer).asText();
        }
    }

    static final String SECRET = "whsec_test";
    static final ObjectMapper JSON = new ObjectMapper();
    static final Duration PATIENCE = Duration.ofSeconds(60);
    static final Duration DELAY = Duration.ofSeconds(30);
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final RecordedLedger ledger = new RecordedLedger();
    final SteppedClock clock = new SteppedClock();
    final List<Received> webhooks = new CopyOnWriteArrayList<>();
    final ExecutorService threads = Executors.newCachedThreadPool();
    volatile ToIntFunction<Received> endpoint = webhook -> 204;
    Gateway gateway;
    private HttpServer receiver;

    abstract String dialect();

    List<String> events() {
        return List.of();
    }

    List<OwnRoute> routes() {
        return List.of();
    }

    @BeforeEach
    void start() throws IOException {
        receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", exchange -> {
            var headers = new HashMap<String, String>();
            exchange.getRequestHeaders()
                    .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values.get(0)));
            var webhook = new Received(new String(exchange.getRequestBody().readAllBytes(), UTF_8), headers);
            webhooks.add(webhook);
            exchange.sendResponseHeaders(endpoint.applyAsInt(webhook), -1);
            exchange.close();
        });
        receiver.setExecutor(threads);
        receiver.start();
        gateway = start(events(), null);
    }

    Gateway start(List<String> events, Duration longestRetryGap) {
        return Gateway.start(
                new GatewaySettings(
                        dialect(),
                        () -> URI.create(url(receiver.getAddress())),
                        SECRET,
                        routes(),
                        clock,
                        events,
                        longestRetryGap),
                ledger);
    }

    @AfterEach
    void stop() {
        gateway.close();
        receiver.stop(0);
        threads.shutdownNow();
    }

    static String url(InetSocketAddress address) {
        return "http://localhost:" + address.getPort();
    }

    static void until(Callable<Boolean> condition) {
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(2))
                .atMost(PATIENCE)
                .until(condition);
    }

    /** Moves the clock on, and waits for all that then falls due. */
    void pass(Duration time) {
        // A webhook that is still in flight would time out.
        until(clock::allThreadsEnded);
        clock.advance(time);
        until(() -> !gateway.untilNextExpiry().equals(Optional.of(Duration.ZERO))
                && !gateway.untilNextRetry().equals(Optional.of(Duration.ZERO))
                && gateway.idle());
    }

    /** The types of the webhooks that have come since the last look. */
    List<String> delivered() {
        pass(Duration.ZERO);
        var types = webhooks.stream().map(this::typeOf).toList();
        webhooks.clear();
        return types;
    }

    Received webhook(String type) {
        until(() -> webhooks.stream().map(this::typeOf).anyMatch(type::equals));
        return webhooks.stream()
                .filter(webhook -> typeOf(webhook).equals(type))
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    String typeOf(Received webhook) {
        return gateway.webhook(webhook.body()).orElseThrow().type();
    }

    /** The ledger's moves, each as its kind and amount. */
    List<String> moves() {
        return ledger.moved.stream()
                .map(entry -> entry.kind() + " " + entry.amount().units())
                .toList();
    }

    /** The body is JSON with single quotes. */
    Answer customer(CustomerAction action, String payment, String moreFields) throws Exception {
        return postJson(
                action.path(), "{'payment': '" + payment + "'" + (moreFields.isEmpty() ? "" : ", ") + moreFields + "}");
    }

    Answer postJson(String path, String singleQuoted, OddAnswer... odd) throws Exception {
        return send("POST", path, null, singleQuoted.replace('\'', '"'), odd);
    }

    Answer get(String path) throws Exception {
        return send("GET", path, null, "");
    }

    Answer send(String method, String path, String key, String body, OddAnswer... odd) throws Exception {
        var response = exchange(method, path, key, body, odd);
        return new Answer(response.statusCode(), Json.parse(response.body()));
    }

    HttpResponse<String> exchange(String method, String path, String key, String body, OddAnswer... odd)
            throws Exception {
        var request = HttpRequest.newBuilder(URI.create(url(gateway.address()) + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        if (key != null) {
            request.header("Idempotency-Key", key);
        }
        if (odd.length > 0) {
            request.header(
                    OddAnswer.HEADER,
                    Stream.of(odd)
                            .map(answer -> answer.headerValue(DELAY, "tag"))
                            .collect(joining(",")));
        }
        return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
