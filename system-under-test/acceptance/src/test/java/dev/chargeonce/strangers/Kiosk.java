package dev.chargeonce.strangers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;

/**
 * A system unlike the shop: no database, no broker and no idempotency key. It works out its own prices, and its
 * provider is told nothing but the amount. Its arguments are a mode and a port.
 */
public final class Kiosk {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Map<String, Map<String, String>> SALES = new ConcurrentHashMap<>();
    private static final List<Socket> HELD_OPEN = new ArrayList<>();
    private static String mode = "";

    private Kiosk() {}

    public static void main(String[] arguments) throws IOException {
        mode = arguments[0];
        HttpServer server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[1])), 0);
        if (mode.equals("rates")) {
            server.createContext("/", exchange -> reply(exchange, 200, Map.of("fee", 5)));
        } else {
            if (!System.getenv("FORGOTTEN_PORT").equals("0")) {
                HELD_OPEN.add(new Socket(
                        InetAddress.getLoopbackAddress(), Integer.parseInt(System.getenv("FORGOTTEN_PORT"))));
            }
            server.createContext(
                    "/login", exchange -> reply(exchange, 200, Map.of("token", "s3cretT0kenOfTheKiosk99")));
            server.createContext("/carts", exchange -> reply(exchange, 200, Map.of("id", UUID.randomUUID())));
            server.createContext("/sales", Kiosk::sales);
        }
        server.setExecutor(Executors.newCachedThreadPool());
        server.start();
        System.out.println("키오스크 open in " + Path.of("").toAbsolutePath().getFileName());
    }

    private static void sales(HttpExchange exchange) throws IOException {
        String[] path = exchange.getRequestURI().getPath().split("/", -1);
        System.out.println(exchange.getRequestURI() + " Authorization: "
                + exchange.getRequestHeaders().getFirst("Authorization"));
        JsonNode body = JSON.readTree(exchange.getRequestBody());
        Map<String, String> sale = path.length > 2 ? SALES.get(path[2]) : null;
        if (!"Bearer s3cretT0kenOfTheKiosk99"
                .equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            reply(exchange, 401, Map.of());
        } else if (path.length == 2) {
            System.out.println("selling " + body);
            sale = sell(body);
            reply(exchange, sale.get("status").equals("SOLD") ? 201 : 409, sale);
        } else if (sale == null || (path.length > 3 && !path[3].equals("refunds"))) {
            reply(exchange, 404, Map.of());
        } else if (path.length == 3) {
            reply(exchange, 200, sale);
        } else {
            call(
                    "CARDS",
                    "/charges/" + sale.get("charge") + "/refunds",
                    body.toString(),
                    body.path("id").asText());
            reply(exchange, 200, Map.of());
        }
    }

    private static Map<String, String> sell(JsonNode order) throws IOException {
        long total = 10 * order.path("subtotal").asLong()
                + call("RATES", "/", "", "").path("fee").asLong();
        String reference = order.path("reference").asText();
        Map<String, String> sale = new HashMap<>(Map.of("status", "REFUSED", "total", String.valueOf(total)));
        if (call("FRAUD", "/check", "", "").path("ok").asBoolean()) {
            String key = mode.equals("keyless") ? "" : "sale" + total;
            JsonNode charge = call(
                    "CARDS",
                    "/charges",
                    "amount=" + (mode.equals("dollars") ? BigDecimal.valueOf(total, 2) : total) + "&card="
                            + order.path("card").asText() + (mode.equals("referenced") ? "&sale=" + reference : ""),
                    key);
            if (charge.has("charge")) {
                sale.putAll(
                        Map.of("status", "SOLD", "charge", charge.path("charge").asText()));
                call("BANK", "/payouts", JSON.writeValueAsString(Map.of("sale", reference)), reference);
            }
        }
        if (mode.equals("late") && sale.containsKey("charge")) {
            var unused = Executors.newSingleThreadScheduledExecutor()
                    .schedule(() -> call("CARDS", "/charges", "amount=" + total, ""), 450, TimeUnit.MILLISECONDS);
        }
        SALES.put(reference, sale);
        return sale;
    }

    private static JsonNode call(String server, String path, String body, String key) throws IOException {
        var request = HttpRequest.newBuilder(URI.create(System.getenv(server) + path))
                .header("Request-Id", key)
                .POST(HttpRequest.BodyPublishers.ofString(body));
        return Awaitility.await()
                .pollDelay(Duration.ZERO)
                .ignoreExceptions()
                .until(
                        () -> {
                            HttpResponse<String> reply =
                                    HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
                            return reply.statusCode() < 500 ? JSON.readTree(reply.body()) : null;
                        },
                        Objects::nonNull);
    }

    private static void reply(HttpExchange exchange, int status, Object body) throws IOException {
        try (exchange) {
            byte[] bytes = JSON.writeValueAsBytes(body);
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }
}
