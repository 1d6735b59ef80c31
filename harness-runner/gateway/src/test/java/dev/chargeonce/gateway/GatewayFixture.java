package dev.chargeonce.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** A gateway and a receiver for its webhooks, both on loopback. */
@Timeout(120)
abstract class GatewayFixture {
    record Received(String body, String signature) {}

    record Answer(int status, JsonNode json) {
        String text(String pointer) {
            return json.at(pointer).asText();
        }
    }

    static final String SECRET = "whsec_test";
    static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    final RecordedLedger ledger = new RecordedLedger();
    final List<Received> webhooks = new CopyOnWriteArrayList<>();
    volatile boolean dropWebhooks;
    Gateway gateway;
    private HttpServer receiver;

    abstract String dialect();

    @BeforeEach
    void start() throws IOException {
        receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", exchange -> {
            var body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            webhooks.add(new Received(body, exchange.getRequestHeaders().getFirst("Stripe-Signature")));
            if (!dropWebhooks) {
                exchange.sendResponseHeaders(204, -1);
            }
            exchange.close();
        });
        receiver.start();
        gateway = Gateway.start(
                new GatewaySettings(dialect(), () -> URI.create(url(receiver.getAddress())), SECRET), ledger);
    }

    @AfterEach
    void stop() {
        gateway.close();
        receiver.stop(0);
    }

    static String url(InetSocketAddress address) {
        return "http://localhost:" + address.getPort();
    }

    Answer send(String method, String path, String key, String body) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(url(gateway.address()) + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        if (key != null) {
            request.header("Idempotency-Key", key);
        }
        var response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        return new Answer(response.statusCode(), JSON.readTree(response.body()));
    }
}
